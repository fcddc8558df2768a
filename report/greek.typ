#import "common.typ": *
#let study = run.greek
#let keys = study.students.multilingual.after.keys().filter(key => key != "example" and not key.ends-with("accuracy"))

= #study.language by distillation

With translations alone, a language can borrow what a model knows about English. A teacher gives each
English sentence a vector, and a student learns by squared error to put the sentence and its
translation there @reimers2020. Unless the user brings a file, the translations are Tatoeba's and
XNLI's. Pairs that share a sentence with any test set are removed from the parallel text.
The plain student has had no training on sentence meaning, so it shows what distillation alone
achieves. The second starts as a multilingual sentence encoder#if study.students.multilingual.teacher == "german-english" [, the
German-English model of the chapter before].

#ruled(
  ("Test", [Baseline], [Plain \ before], [\ after], [Multilingual \ before], [\ after]),
  keys.map(key => (
    raw(key),
    fixed(study.baseline.figures.at(key), 3),
    ..study.students.values().map(s => (s.before, s.after).map(when => fixed(when.at(key), 3))),
  )),
  [Spearman's correlation on the STS sets, and the accuracy of translation matching in each direction.
    The baseline is untuned #study.baseline.name.
    Pairs: #study.test_pairs.pairs().map(((name, size)) => [#raw(name) #count(size)]).join(", ").],
)

#found.greek_plain #found.greek_plain_effort #found.greek_multilingual
#found.greek_multilingual_effort #found.greek_baseline #found.at("greek_example", default: none)

#plot("greek")[The untuned baseline, and the multilingual student after distillation.]

Each student's threshold is tuned on STSb's English development pairs, so it is untested on
#study.language pairs. #if "sts_en_el" in study.titles [Half of STS en-el is a translation of those development
pairs, and half of STSb's test pairs; none of it was trained on. With 250 pairs, a difference of 0.01 there is within chance.]
