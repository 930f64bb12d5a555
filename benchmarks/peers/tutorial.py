"""The page as a tutorial would write it: retrain on each run, draw with plotly.express."""

from pathlib import Path

import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

reviews = pd.read_csv(Path(__file__).parents[2] / "sample_data" / "reviews.csv")
vectorizer = CountVectorizer()
model = MultinomialNB().fit(vectorizer.fit_transform(reviews["text"]), reviews["label"])

st.title("Naive Bayes")
text = st.text_input("Your text", "Slow service, but the food was delicious", live="0ms")
probabilities = model.predict_proba(vectorizer.transform([text]))[0]
st.metric(model.classes_[probabilities.argmax()], f"{probabilities.max():.1%}")

ratios = model.feature_log_prob_[1] - model.feature_log_prob_[0]
words = vectorizer.build_analyzer()(text)
known = vectorizer.vocabulary_
table = pd.DataFrame(
    {"word": words, "pull": [ratios[known[w]] if w in known else 0 for w in words]}
)
st.plotly_chart(px.bar(table, x="pull", y="word", color="pull", orientation="h"))
