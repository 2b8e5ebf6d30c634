"""Makes the weights of `expert` and `master`. It is not part of the installed package.

train           the loop that trains `expert`
curriculum      chooses the tables that it plays at
rollouts        turns hands into examples
learning        turns examples into better weights
practice_hands  deals the hands, which `opponents` play against the network
master          makes the weights of `master`
"""
