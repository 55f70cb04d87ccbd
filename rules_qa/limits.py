"""How often one network address may use the assistant."""

from accounts.limits import HOUR, MINUTE, Limit

QUESTIONS = Limit("questions", 200, 10 * MINUTE)
EXPLANATIONS = Limit("explanations", 200, HOUR)
UPLOADS = Limit("rulebook-uploads", 30, HOUR)
