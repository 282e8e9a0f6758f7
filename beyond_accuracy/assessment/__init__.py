"""One bank of questions, and its four uses: the learner's test, a quiz, an exam and homework."""
