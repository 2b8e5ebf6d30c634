"""Makes the weights of the `expert` strategy. It is not part of the installed package.

train           the loop
curriculum      which tables it plays at
rollouts        turns hands into examples
learning        turns examples into better weights
observed_hands  the simulator's hands as the network sees them, with `row_tables` and `opponents`
master          makes the weights of `master`
"""
