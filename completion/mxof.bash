# bash completion for mxof

# The names that 'mxof list' gives: of themes for 1, of scenarios for 0.
_mxof_shipped() {
    mxof list 2>/dev/null | awk -v want="$1" '/^[A-Z]/ { themes = ($1 == "Themes:") } /^ / && themes == want { print $1 }'
}

_mxof() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
    local commands flags takes values= files=
    # Bash makes three words of --flag=value.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    [[ $previous == --* || ${COMP_WORDS[COMP_CWORD]} != = && ${COMP_WORDS[COMP_CWORD - 1]} != = ]] || return 0
    ((COMP_CWORD > 1)) || command=
    # generated: completion
    commands='new list check run compare report cv predict rules aselm record'
    case $command in
    new) takes='' flags='--help --seed --trials --transfer --jobs --theme --pace --paused --ascii --no-mouse --no-twin' ;;
    list) takes='[NAME]' flags='--help' ;;
    check) takes='SCENARIO' flags='--help --seed --trials --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data' ;;
    run) takes='SCENARIO' flags='--help --seed --runs --trials --until-solved --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data --save --save-every --resume --keep --svg --curves --force --jobs --format --quiet' ;;
    compare) takes='SCENARIO' flags='--help --seed --runs --trials --until-solved --transfer --readout --concepts --teacher --recipe --learner --vary --benefit --set --target --ignore --test --holdout --tasks-by --group --data --keep --svg --curves --force --jobs --format --quiet' ;;
    report) takes='RESULT.json...' flags='--help --svg --curves --force --format' ;;
    cv) takes='SCENARIO' flags='--help --seed --runs --trials --until-solved --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --tasks-by --group --data --folds --predictions --force --jobs --format --quiet' ;;
    predict) takes='MODEL DATA' flags='--help --data --id --probabilities --score --explain --format' ;;
    rules) takes='MODEL|SCENARIO' flags='--help --seed --runs --trials --until-solved --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data --save --resume --force --jobs --format --quiet' ;;
    aselm) takes='SCENARIO --main TASK' flags='--help --seed --runs --target --ignore --test --group --data --folds --svg --dot --force --main --samples --connections --neurons --stop --jobs --format --quiet --ascii' ;;
    record) takes='SCENARIO' flags='--help --seed --trials --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data --svg --cast --handout --force --jobs --quiet --theme' ;;
    *) takes='[SCENARIO]' flags='--help --seed --trials --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data --save --save-every --resume --force --jobs --theme --pace --paused --ascii --no-mouse --twin --no-twin' ;;
    esac
    case $previous in
    --seed) takes='S' ;;
    --runs) takes='R' ;;
    --trials) takes='T' ;;
    --transfer) takes='MODE' values='off relatedness probing analogy auto' ;;
    --readout) takes='KIND' values='auto shared vote' ;;
    --teacher) takes='MODEL' ;;
    --recipe) takes='NAME' values='fast classic' ;;
    --learner) takes='NAME' values='xof xcs xcscfc' ;;
    --vary) takes='KEY=A,B...' ;;
    --benefit) takes='TASKS' ;;
    --set) takes='KEY=VALUE' values='population= epoch= mirrored= beta= alpha= epsilon_0= nu= initial_prediction= initial_error= initial_fitness= theta_ga= theta_sub= theta_del= tournament= chi= mu= child_fitness= delta= vote_refresh= p_spec= cover_slots= p_merge= p_add= p_build= p_xor= p_attribute= p_probe= build_tries= theta_nominate= observed_size= nominate_share= observed_decay= observed_floor= min_relatedness= imbalance= p_dont_care= p_flip_action= roulette= set_subsumption= rest= phrases= patience= neurons=' ;;
    --target) takes='COL[,COL...]' ;;
    --ignore) takes='COL[,COL...]' ;;
    --test) takes='FILE' ;;
    --holdout) takes='SHARE' ;;
    --tasks-by) takes='COL' ;;
    --group) takes='COL' ;;
    --data) takes='KEY=VALUE' ;;
    --folds) takes='K' ;;
    --save) takes='FILE' ;;
    --save-every) takes='SECONDS' ;;
    --resume) takes='FILE' ;;
    --keep) takes='FILE' ;;
    --svg) takes='FILE' ;;
    --cast) takes='FILE' ;;
    --handout) takes='DIR' ;;
    --dot) takes='FILE' ;;
    --curves) takes='FILE' ;;
    --predictions) takes='FILE' ;;
    --id) takes='COL' ;;
    --main) takes='TASK' ;;
    --samples) takes='N' ;;
    --connections) takes='C' ;;
    --neurons) takes='KIND' values='tanh gaussian' ;;
    --stop) takes='RULE' values='auto gain near minimum' ;;
    --jobs) takes='J' ;;
    --format) takes='FORMAT' values='table json csv verilog' ;;
    --theme) takes='NAME|FILE' ;;
    --pace) takes='N' ;;
    --twin) takes='KIND' values='alone xcs xcscfc' ;;
    esac
    # end generated
    [[ $command == rules ]] || values=${values% verilog}
    [[ $current != -* ]] || takes= values=$flags
    case $takes in
    *SCENARIO*) files=-f values=$(_mxof_shipped 0) ;;
    '[NAME]') values="$(_mxof_shipped 0) $(_mxof_shipped 1)" ;;
    'NAME|FILE') files=-f values=$(_mxof_shipped 1) ;;
    FILE | MODEL* | RESULT*) files=-f ;;
    DIR) files=-d ;;
    esac
    ((COMP_CWORD > 1)) || values+=" $commands"
    COMPREPLY=($(compgen -W "$values" -- "$current"))
    if [[ -n $files ]]; then
        local name
        while IFS= read -r name; do COMPREPLY+=("$name"); done < <(compgen $files -- "$current")
        compopt -o filenames 2>/dev/null
    fi
    [[ $previous != --set ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -F _mxof mxof
