#pragma once

#include <array>
#include <string_view>

// The usual spellings of a gap, in lower case. The reader and the exported formulas both go by them.
namespace rocsmith {

using namespace std::string_view_literals;

inline constexpr std::array missing_words{"na"sv,     "n/a"sv,     "n.a."sv, "n.a"sv,  "#n/a"sv,
                                          "#na"sv,    "<na>"sv,    "nan"sv,  "-nan"sv, "null"sv,
                                          "#null!"sv, "missing"sv, "."sv,    "?"sv,    "not available"sv};
inline constexpr std::array dashes{"-"sv, "--"sv, "---"sv, "\u2013"sv, "\u2014"sv, "\u2212"sv};
/// Gaps among numbers, but labels among words.
inline constexpr std::array nothing_words{"none"sv, "unknown"sv, "not done"sv, "not measured"sv,
                                          "not tested"sv};
inline constexpr std::array below_limit_words{
    "bdl"sv, "blq"sv, "bql"sv, "blod"sv, "bloq"sv, "blloq"sv, "oor <"sv, "not detected"sv, "undetectable"sv};
/// After a "<".
inline constexpr std::array limit_names{"lod"sv, "llod"sv, "loq"sv, "lloq"sv,
                                        "dl"sv,  "mdl"sv,  "lld"sv, "lob"sv};

}  // namespace rocsmith
