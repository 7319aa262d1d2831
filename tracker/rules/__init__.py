"""The mechanisms of 3.5 combat. They name no feat, ability, item or spell."""
