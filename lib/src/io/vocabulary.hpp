#pragma once

#include <algorithm>
#include <array>
#include <string_view>

// The words by which cells, labels and column names are understood, in lower case. The reader and the
// exported formulas both go by them.
namespace rocsmith::vocabulary {

template <std::size_t Size>
// NOLINTNEXTLINE(*-avoid-c-arrays): only an array's size can be deduced from a list.
constexpr std::array<std::string_view, Size> words(const std::string_view (&list)[Size]) {
  return std::to_array(list);
}

template <class Words>
bool has(const Words& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

// Cells.

inline constexpr auto missing = words({"na", "n/a", "n.a.", "n.a", "#n/a", "#na", "<na>", "nan", "-nan",
                                       "null", "#null!", "missing", ".", "?", "not available"});
inline constexpr auto dashes = words({"-", "--", "---", "\u2013", "\u2014", "\u2212"});
/// Gaps among numbers, but labels among words.
inline constexpr auto nothing = words({"none", "unknown", "not done", "not measured", "not tested"});
/// How the value label of a missing code begins.
inline constexpr auto no_answer =
    words({"missing", "unknown", "not known", "not done", "not measured", "not tested", "not recorded",
           "not applicable", "not assessed", "not collected", "no data", "no answer", "no sample", "refused",
           "don't know"});
inline constexpr auto below_limit = words(
    {"bdl", "blq", "bql", "blod", "bloq", "blloq", "oor <", "oor<", "below lod", "below loq", "below range"});
/// These mean the same, but qPCR uses them too.
inline constexpr auto undetected = words({"not detected", "undetectable", "undetected"});
/// What qPCR software writes when no cycle threshold is reached.
inline constexpr auto no_cycle =
    words({"undetermined", "undet", "undet.", "no ct", "no cq", "no amp", "no amplification"});
inline constexpr auto above_limit = words({"alq", "aql", "aloq", "auloq", "oor >", "oor>", "above range"});
/// After a "<".
inline constexpr auto lower_limits = words({"lod", "llod", "loq", "lloq", "dl", "mdl", "lld", "lob"});
/// After a ">".
inline constexpr auto upper_limits = words({"uloq", "ulod", "ulq", "loq"});

// Labels.

/// The lower first.
using WordPair = std::array<std::string_view, 2>;

/// Outcomes that say for themselves which is the case.
inline constexpr auto outcome_pairs = std::to_array<WordPair>({{"0", "1"},
                                                               {"false", "true"},
                                                               {"no", "yes"},
                                                               {"control", "case"},
                                                               {"controls", "cases"},
                                                               {"negative", "positive"},
                                                               {"neg", "pos"}});
/// Further results that have an order.
inline constexpr auto marker_pairs = std::to_array<WordPair>({{"low", "high"},
                                                              {"lo", "hi"},
                                                              {"not detected", "detected"},
                                                              {"undetected", "detected"},
                                                              {"undetectable", "detectable"},
                                                              {"nd", "detected"},
                                                              {"absent", "present"},
                                                              {"normal", "abnormal"},
                                                              {"normal", "elevated"},
                                                              {"normal", "raised"},
                                                              {"normal", "high"},
                                                              {"low", "normal"},
                                                              {"wild type", "mutant"},
                                                              {"wild-type", "mutant"},
                                                              {"wildtype", "mutant"},
                                                              {"wt", "mut"},
                                                              {"wt", "mutant"},
                                                              {"unmethylated", "methylated"},
                                                              {"non-reactive", "reactive"},
                                                              {"nonreactive", "reactive"},
                                                              {"non reactive", "reactive"},
                                                              {"-", "+"},
                                                              {"n", "y"},
                                                              {"f", "t"}});
/// How the label of a control may begin.
inline constexpr auto healthy_starts = words({"healthy", "normal", "benign", "no ", "non", "not "});

// The words of a column's name.

/// Whole names that no marker has.
inline constexpr auto identifiers = words({"id", "ids", "identifier", "barcode", "mrn", "seqn", "usubjid",
                                           "rowname", "rownames", "unnamed0", "name", "surname"});
/// What an id may belong to. Each is also an identifier's whole name.
inline constexpr auto individuals =
    words({"patient", "pat", "pt", "subject", "subj", "sample", "participant", "specimen", "donor", "person",
           "individual", "proband", "volunteer", "animal", "mouse", "rat"});
/// What else may come before a word for a number.
inline constexpr auto records = words({"record", "study", "row", "case", "lab", "hospital", "nhs", "chart"});
inline constexpr auto numberings = words({"id", "no", "nr", "num", "number", "code", "name"});
/// Anywhere in the name of a column that holds no measurements.
inline constexpr auto id_words = words({"id", "pid", "uid", "barcode", "accession"});
/// A word that ends in "id", as PTID does, is an identifier unless it ends in one of these.
inline constexpr auto not_id_endings =
    words({"acid", "lipid", "oid", "fluid", "liquid", "solid", "valid", "covid", "ploid", "morbid", "lucid",
           "rapid", "hybrid", "peptid", "glycerid", "chlorid", "amid"});
/// Nor are these.
inline constexpr auto not_id_words = words({"bid", "mid"});
/// An identifier's, if the values are all different.
inline constexpr auto perhaps_id_words =
    words({"no", "nr", "num", "number", "index", "row", "obs", "code", "serial", "record", "case", "patient",
           "subject", "sample", "donor"});
/// A date's, if the values could be dates.
inline constexpr auto date_words =
    words({"date", "datum", "dob", "datetime", "timestamp", "time", "collected", "sampled"});
/// These mark a column of codes wherever they stand in its name.
inline constexpr auto design_words =
    words({"batch", "plate", "cohort", "centre", "center", "replicate", "timepoint", "stratum", "operator"});
/// These do so only if the rest of the name is filler.
inline constexpr auto design_names =
    words({"site",      "hospital",   "clinic",     "institution", "study",     "studyid",  "siteid",
           "country",   "lab",        "laboratory", "run",         "lot",       "kit",      "well",
           "chip",      "slide",      "lane",       "rack",        "box",       "position", "order",
           "injection", "instrument", "scanner",    "rep",         "fold",      "split",    "set",
           "visit",     "visitnum",   "wave",       "arm",         "treatment", "trt",      "group",
           "pair",      "match",      "matched",    "matching",    "family",    "year",     "location"});
/// The same two kinds, for what is known only with the diagnosis or after it.
inline constexpr auto outcome_words =
    words({"stage",    "staging", "gleason",    "isup",    "figo",   "ajcc",    "tnm",
           "bclc",     "braak",   "diagnosis",  "outcome", "death",  "died",    "dead",
           "deceased", "relapse", "recurrence", "cnsr",    "censor", "censored"});
inline constexpr auto outcome_names = words(
    {"grade",     "status",    "class",    "label",     "target",    "dx",          "disease",    "case",
     "cancer",    "malignant", "event",    "response",  "responder", "progression", "metastasis", "mets",
     "histology", "subtype",   "severity", "mortality", "alive",     "survived"});
/// A name of only these, outcomes and filler is a time in the study.
inline constexpr auto follow_up_words = words(
    {"os", "pfs",      "dfs",    "rfs",  "dss", "efs",  "ttp",  "tte",   "survival", "surv",   "futime",
     "fu", "followup", "follow", "time", "day", "days", "week", "weeks", "month",    "months", "daysatrisk"});
inline constexpr auto filler = words({"id",
                                      "no",
                                      "nr",
                                      "num",
                                      "number",
                                      "code",
                                      "name",
                                      "index",
                                      "of",
                                      "at",
                                      "in",
                                      "to",
                                      "since",
                                      "until",
                                      "from",
                                      "up",
                                      "and",
                                      "is",
                                      "has",
                                      "overall",
                                      "free",
                                      "specific",
                                      "risk",
                                      "last",
                                      "vital",
                                      "years",
                                      "yrs",
                                      "mo",
                                      "mos",
                                      "tumor",
                                      "tumour",
                                      "clinical",
                                      "path",
                                      "pathological",
                                      "pathologic",
                                      "histologic",
                                      "histological",
                                      "who",
                                      "t",
                                      "n",
                                      "m",
                                      "score",
                                      "sum",
                                      "total",
                                      "primary",
                                      "secondary",
                                      "final",
                                      "sample",
                                      "assay",
                                      "train",
                                      "training",
                                      "test",
                                      "analysis",
                                      "collection",
                                      "enrolment",
                                      "enrollment"});
/// Free text, whose repeats say nothing of who is who.
inline constexpr auto remark_words =
    words({"comment", "comments", "note", "notes", "remark", "remarks", "description", "reason"});
/// A cycle threshold, or a difference between such.
inline constexpr auto cycle_words =
    words({"ct", "cq", "cp", "crt", "dct", "ddct", "dcq", "\u0394ct", "\u0394\u0394ct", "\u0394cq"});
/// In a table with a row for each sample and assay, the column that names the assay.
inline constexpr auto assay_words =
    words({"assay", "analyte", "protein", "gene", "marker", "biomarker", "metabolite", "compound", "feature",
           "target", "uniprot", "olinkid", "param", "paramcd", "parameter", "lbtest", "lbtestcd", "test",
           "variable"});
/// And the one that holds the result.
inline constexpr auto value_words =
    words({"value", "result", "npx", "npq", "concentration", "conc", "measurement", "intensity", "abundance",
           "expression", "aval", "lbstresn"});
/// Where 1 means that there was no event.
inline constexpr auto censoring_words =
    words({"cnsr", "cens", "censor", "censored", "censoring", "alive", "survived", "living"});
/// Where 1 means a control.
inline constexpr auto health_words = words({"control", "controls", "healthy", "normal", "benign"});

}  // namespace rocsmith::vocabulary
