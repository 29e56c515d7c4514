/* A CF's shape is its tree with places for its inputs. These put it on other inputs, and compare
 * shapes. */
#ifndef MXOF_FRAGMENT_SHAPE_H
#define MXOF_FRAGMENT_SHAPE_H

#include "fragment/store.h"

/*
 * Builds a CF of AND and XOR in `store`, with attribute `places[i]` for its i-th leaf. NO_FRAGMENT
 * if it has other operators, or when memory runs out.
 */
int shape_place(FragmentStore *store, const FragmentStore *from, int fragment, const int *places);

/* The same for CFs that differ only in their inputs and their signs. */
uint64_t shape_hash(const FragmentStore *store, int fragment);

/* Replaces each concept that is a leaf of it by its definition. NO_LITERAL past MAX_LEAVES or when
 * memory runs out. */
Literal concepts_unfold(FragmentStore *store, Literal literal);

#endif
