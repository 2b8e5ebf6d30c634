"""Makes the weights of the `expert` strategy. It is not part of the installed package.

train       the loop
curriculum  which tables it plays at
rollouts    turns hands into examples
learning    turns examples into better weights
simulator   the rules, for thousands of hands at once, with `row_tables` and `opponents`
"""
