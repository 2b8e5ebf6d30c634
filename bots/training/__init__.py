"""Makes the weights of the `expert` strategy. It is not part of the installed package."""
