# bash completion for mxof

# The names under a heading of 'mxof list', or under all but that heading.
_mxof_shipped() {
    mxof list 2>/dev/null | awk -v want="$1" '/^[A-Z]/ { themes = ($1 == "Themes:") } /^ / && themes == want { print $1 }'
}

_mxof() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
    local commands flags values=
    # generated: completion
    commands='list check run compare report cv predict rules aselm record'
    case $command in
    list) flags='--help' ;;
    check) flags='--help --seed --trials --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data' ;;
    run) flags='--help --seed --runs --trials --until-solved --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data --save --save-every --resume --keep --svg --curves --force --jobs --format --quiet' ;;
    compare) flags='--help --seed --runs --trials --until-solved --transfer --readout --concepts --teacher --recipe --learner --vary --benefit --set --target --ignore --test --holdout --tasks-by --group --data --keep --svg --curves --force --jobs --format --quiet' ;;
    report) flags='--help --svg --curves --force --format' ;;
    cv) flags='--help --seed --runs --trials --until-solved --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --tasks-by --group --data --folds --predictions --force --jobs --format --quiet' ;;
    predict) flags='--help --data --id --probabilities --score --explain --format' ;;
    rules) flags='--help --seed --runs --trials --until-solved --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data --save --resume --force --jobs --format --quiet' ;;
    aselm) flags='--help --seed --runs --target --ignore --test --group --data --folds --svg --dot --force --main --samples --connections --neurons --stop --jobs --format --quiet --ascii' ;;
    record) flags='--help --seed --trials --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data --svg --cast --handout --force --jobs --quiet --theme' ;;
    *) flags='--help --seed --trials --transfer --readout --concepts --teacher --recipe --learner --set --target --ignore --test --holdout --tasks-by --group --data --save --save-every --resume --force --jobs --theme --pace --paused --ascii --no-mouse --twin --no-twin' ;;
    esac
    case $previous in
    --transfer) values='off relatedness probing analogy auto' ;;
    --readout) values='auto shared vote' ;;
    --recipe) values='fast classic' ;;
    --learner) values='xof xcs xcscfc' ;;
    --set) values='population= epoch= mirrored= beta= alpha= epsilon_0= nu= initial_prediction= initial_error= initial_fitness= theta_ga= theta_sub= theta_del= tournament= chi= mu= child_fitness= delta= vote_refresh= p_spec= cover_slots= p_merge= p_add= p_build= p_xor= p_attribute= p_probe= build_tries= theta_nominate= observed_size= nominate_share= observed_decay= observed_floor= min_relatedness= imbalance= p_dont_care= p_flip_action= roulette= set_subsumption= rest= phrases= neurons=' ;;
    --neurons) values='tanh gaussian' ;;
    --stop) values='auto gain near minimum' ;;
    --format) values='table json csv verilog' ;;
    --twin) values='alone xcs xcscfc' ;;
    esac
    # end generated
    if [[ $previous == --theme ]]; then
        values=$(_mxof_shipped 1)
    elif [[ -z $values && $current == -* ]]; then
        values=$flags
    elif [[ -z $values ]]; then
        values=$(_mxof_shipped 0)
        ((COMP_CWORD > 1)) || values+=" $commands"
    fi
    COMPREPLY=($(compgen -W "$values" -- "$current"))
    [[ $previous != --set ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -o default -F _mxof mxof
