const $ = (id) => document.getElementById(id);
const VERDICTS = { paraphrase: "Paraphrase", not_paraphrase: "Not a paraphrase", uncertain: "Uncertain" };
const STAGES = { cosine: "similarity alone", verifier: "the verifier", rule: "a fixed rule" };
// The same words as paradetect.words finds. The group makes split() keep them, at odd places.
const WORD = /([\p{L}\p{M}\p{N}_]+(?:['’][\p{L}\p{M}\p{N}_]+)*)/u;

async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post).catch(() => {
    throw new Error("The server does not answer. Is paradetect serve still running?");
  });
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw new Error(answer.detail[0]?.msg ?? answer.detail);
  return answer;
}

const [model, { colours, presets }] = await Promise.all([ask("health"), ask("demo")]);
let latest = 0;

function drawGauge(gauge, value, band, extra = "") {
  gauge.querySelector("output").textContent = value.toFixed(2);
  for (const [name, at] of Object.entries({ value, ...band })) {
    gauge.style.setProperty(`--${name}`, `${100 * Math.max(0, at)}%`);
  }
  if (!band) return;
  const [threshold, low, high] = [band.threshold, band.low, band.high].map((at) => at.toFixed(2));
  gauge.querySelector(".scale").textContent = `Threshold ${threshold}, uncertain from ${low} to ${high}. ${extra}`;
}

function markShared(target, text, other) {
  const key = (word) =>
    word.normalize("NFKD").replace(/(\p{Script=Greek})\p{M}+/gu, "$1").toLowerCase().toUpperCase().replaceAll("’", "'");
  const shared = new Set(other.split(WORD).filter((_, at) => at % 2).map(key));
  const mark = (textContent) => Object.assign(document.createElement("mark"), { textContent });
  target.replaceChildren(...text.split(WORD).map((part, at) => (at % 2 && shared.has(key(part)) ? mark(part) : part)));
}

function againstPreset(result, a, b) {
  const preset = presets.find((known) => known.text_a === a && known.text_b === b);
  if (!preset) return "";
  const right = result.is_paraphrase === preset.is_paraphrase;
  const outcome = result.verdict === "uncertain" ? "The model is unsure" : right ? "✓ The model is right" : "✗ The model is wrong";
  return `Right answer: ${preset.is_paraphrase ? "a paraphrase" : "not a paraphrase"}. ${outcome}.`;
}

function show(result, a, b) {
  const leaning = result.verdict === "uncertain" && result.decided_by !== "rule";
  const verified = result.decided_by === "verifier";
  const gate = model.gate === null ? "" : `From ${model.gate.toFixed(2)} up, the verifier has the last word.`;
  $("result").style.setProperty("--verdict", colours[result.verdict]);
  $("verdict").textContent = VERDICTS[result.verdict];
  $("reason").textContent = `Decided by ${STAGES[result.decided_by]}${leaning ? `, leaning ${result.is_paraphrase ? "yes" : "no"}` : ""}.`;
  $("expected").textContent = againstPreset(result, a, b);
  $("note").textContent = result.note ?? "";
  drawGauge($("similarity"), result.similarity, model.band, gate);
  $("probability").hidden = !verified;
  if (verified) drawGauge($("probability"), result.probability, model.verifier_band);
  drawGauge($("overlap"), result.word_overlap);
  markShared($("marked-a"), a, b);
  markShared($("marked-b"), b, a);
  $("result").classList.remove("stale");
}

async function compare() {
  const [text_a, text_b, request] = [$("text-a").value, $("text-b").value, ++latest];
  const result = await ask("score", { text_a, text_b }).catch((error) => error);
  if (request !== latest) return;
  const failed = result instanceof Error;
  $("error").textContent = failed ? result.message : "";
  $("result").hidden = failed;
  if (!failed) show(result, text_a, text_b);
}

function choosePreset() {
  const preset = presets[$("presets").value];
  if (!preset) return;
  $("text-a").value = preset.text_a;
  $("text-b").value = preset.text_b;
  compare();
}

$("model").textContent = model.model;
for (const [verdict, colour] of Object.entries(colours)) document.body.style.setProperty(`--${verdict}`, colour);
for (const label of new Set(presets.map((preset) => preset.kind))) {
  const group = $("presets").appendChild(Object.assign(document.createElement("optgroup"), { label }));
  presets.forEach((preset, at) => {
    if (preset.kind === label) group.append(new Option(`${preset.text_a} / ${preset.text_b}`, at));
  });
}
$("presets").addEventListener("change", choosePreset);
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  compare();
});
for (const box of [$("text-a"), $("text-b")]) {
  box.addEventListener("input", () => {
    latest++;
    $("presets").value = "";
    $("result").classList.add("stale");
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("form").requestSubmit();
  });
}
if (!$("text-a").value && !$("text-b").value) {
  $("presets").value = 0;
  choosePreset();
}
