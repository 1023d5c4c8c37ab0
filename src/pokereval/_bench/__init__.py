"""Workloads, adapters for evaluators, and the check and timing of one on the other."""
