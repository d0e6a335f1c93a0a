"""What is optimised: flow shops, Taillard's instances, instance files, a user's own objective."""
