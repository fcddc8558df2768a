#import "common.typ": *
#let study = run.static
#let measures = ("keyword_ndcg", "keyword_recall", "lower_case_ndcg", "lower_case_recall", "title_mrr", "title_recall", "subject_f1")

= Static embeddings for a catalogue

Searching a catalogue by topic needs no word order, so a table of word vectors may do in place of a
transformer. We build one in three steps. First, a multilingual teacher reads each entry of a
vocabulary, which holds those of its word pieces that the catalogue uses and the catalogue's own
words, and its vectors are cut to 256 dimensions.
Second, the table is trained to reproduce the teacher's vectors of titles and descriptions. Third, it
learns to pick a keyword's record, and a title's description, out of a batch @henderson2017, while words that share
five letters share part of what they learn. The
model loads in the Model2Vec library, whose method the first two steps follow.

Three tasks test it on held-out records, with equal titles kept on one side of the split: finding
records by a keyword, finding a description by its title, and predicting the subject with a logistic
regression. The rivals are TF-IDF, BM25 @robertson2009 and a small multilingual transformer, which was
not trained on the catalogue and reads the first 128 tokens of a record, where ours reads 512. #found.static_data

#for (name, one) in study.catalogues {
  ruled(
    ("System", [Keyword \ nDCG], [\ Recall], [Lower case \ nDCG], [\ Recall], [Title \ MRR], [\ Recall], [Subject \ F1]),
    one.rows.pairs().map(((system, row)) => (
      study.systems.at(system), ..measures.map(m => if m in row { fixed(row.at(m), 3) } else [–]),
    )),
    [Results on #count(one.sizes.test_records) held-out records of #raw(name). Rankings are cut at ten,
      and F1 is the mean over #one.sizes.subjects subjects.],
  )
}

#found.static_steps #found.static_tfidf #found.static_transformer #found.static_hybrid
#found.static_speed

#plot("static")[The three tasks, on the largest catalogue.]

A published model of this kind, m2v-gte-256-edu-v2, reaches 1.47, 1.12 and 1.15 times TF-IDF's scores.
Its test set is not public, so only these ratios can be compared. Keywords are an imperfect key: a
record may be about a topic without being tagged with it, and then a good hit counts as wrong.
