# The recipe of population.fsa.
