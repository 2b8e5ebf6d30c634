"""Makes the weights of the `expert` strategy. It is not part of the installed package.

train           the loop
curriculum      which tables it plays at
rollouts        turns hands into examples
learning        turns examples into better weights
practice_hands  deals the hands, which `opponents` play with the network
master          makes the weights of `master`
"""
