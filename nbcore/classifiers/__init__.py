"""Every classifier but multinomial Naive Bayes. `recipe.CLASSIFIERS` says what each can do."""
