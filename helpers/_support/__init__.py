"""What the subject needs and does not teach: input checks, resampling, number formats and tables. None is public."""
