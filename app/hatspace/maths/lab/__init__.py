"""The bias-variance lab: experiments, learners, and their errors by simulation and in closed form."""
