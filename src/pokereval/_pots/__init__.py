"""Seats and money: amounts as whole chips, the pots that they make, and who is paid."""
