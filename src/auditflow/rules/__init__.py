"""One module per DQC rule, each a pure function of the environment. `catalog` lists them."""
