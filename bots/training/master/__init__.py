"""Makes the weights of `master`, whose policies are its models of the others and of itself.

train      trains each game in turn
field      a varied field of players, who follow rules of thumb
schools    sorts that field into groups that play alike, and fits a policy to each
imitation  fits one policy to the choices of `expert`, as a model of strong opponents
practice   improves a copy of it by results, as the play that `master` expects of itself
scoring    a batch's scores from the weights, and their gradient
"""
