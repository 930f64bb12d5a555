"""The notebook's steps from tokens to a matrix: `counter`, `vocabulary` and `vectorize`."""

from nbcore.export.notebook.cells import Section, blocks, lines
from nbcore.features import for_features
from nbcore.recipe import Recipe


def counting(recipe: Recipe) -> Section:
    low, high = recipe.ngram_range
    analyzer = "ngrams" if high > 1 else "tokenize"
    limits = [name for name in ("min_df", "max_df") if name in recipe.changes()]
    settings = "".join(f", {name}={getattr(recipe, name)}" for name in limits)
    tie_break = "len(term), term" if high > 1 else "term"
    code = blocks(
        high > 1
        and f"""
        def ngrams(text):
            return list(nltk.everygrams(tokenize(text), {low}, {high}))
        """,
        lines(
            f"counter = CountVectorizer(analyzer={analyzer}{settings})",
            "counts = counter.fit_transform(train.text)",
            "vocabulary = sorted(counter.vocabulary_)",
        ),
        recipe.max_features
        and f"""
        # Keep the commonest terms. CountVectorizer's max_features breaks ties in no fixed order.
        totals = dict(zip(vocabulary, np.ravel(counts.sum(axis=0))))
        ranked = sorted(vocabulary, key=lambda term: (-totals[term], {tie_break}))
        vocabulary = sorted(ranked[:{recipe.max_features}])
        counter = CountVectorizer(analyzer={analyzer}, vocabulary=vocabulary)
        counts = counter.transform(train.text)
        """,
        'print(counts.shape[0], "training texts,", len(vocabulary), "terms")',
    )
    prose = (
        "One row for each text, one column for each term. The training texts alone decide the "
        "vocabulary: a term that they lack is dropped from any other text."
    )
    return Section("The bag of words", prose, code)


def weighing(recipe: Recipe) -> Section:
    title, prose, setup, body = _weighting(recipe)
    function = lines("def vectorize(texts):", *(f"    {line}" for line in body))
    use = """
        X = vectorize(train.text)
        x = vectorize([sentence])
        terms = [repr(vocabulary[column]) for column in x.indices]
        print(pd.DataFrame({"in the sentence": x.data}, index=terms))
    """
    return Section(title, prose, blocks(setup, function, use))


def _weighting(recipe: Recipe) -> tuple[str, str, str | None, list[str]]:
    weighting = for_features(recipe).weighting
    trains_on_presence = recipe.kind.on_presence and not recipe.kind.votes
    if weighting == "binary" or trains_on_presence:
        prose = "The classifier sees only whether a term occurs, however often it does."
        return "Presence", prose, None, ["return (counter.transform(texts) > 0).astype(float)"]
    if weighting == "count":
        prose = "The classifier sees the counts as they are."
        return "Counts", prose, None, ["return counter.transform(texts).astype(float)"]
    tf = "1 + ln(count)" if recipe.sublinear_tf else "the count"
    if recipe.tfidf_form != "textbook":
        smooth = recipe.tfidf_form == "sklearn"
        idf = "ln((N + 1) / (df + 1)) + 1" if smooth else "ln(N / df) + 1"
        prose = f"TF is {tf} and IDF is {idf}. Each text is then scaled to length 1."
        settings = f"smooth_idf={smooth}, sublinear_tf={recipe.sublinear_tf}"
        setup = f"tfidf = TfidfTransformer({settings}).fit(counts)"
        return "TF-IDF", prose, setup, ["return tfidf.transform(counter.transform(texts))"]
    if recipe.sublinear_tf:
        body = ["tf = counter.transform(texts).astype(float)", "tf.data = 1 + np.log(tf.data)"]
    else:
        tf = "the count divided by the length of the text,"
        body = ['tf = normalize(counter.transform(texts), norm="l1")']
    body += [
        "weights = tf.multiply(idf).tocsr()",
        "weights.eliminate_zeros()  # a term that is in every text weighs nothing",
        "return weights",
    ]
    setup = "idf = np.log(len(train) / np.ravel((counts > 0).sum(axis=0)))"
    return "TF-IDF", f"The textbook's form: TF is {tf} and IDF is ln(N / df).", setup, body
