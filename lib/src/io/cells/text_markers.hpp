#pragma once

#include "rocsmith/io/table.hpp"

namespace rocsmith {

struct TextMarker {
  /// For 0 and for 1.
  Levels levels;
  /// Otherwise they are in alphabetical order, which means nothing.
  bool is_ordered;
};

/// If the column has only words, or two labelled codes that run against their words. Throws InputError unless
/// it has exactly two labels. `high_label` is the user's choice for 1.
std::optional<TextMarker> text_marker_in(const Table& table, std::size_t column,
                                         const std::optional<std::string>& high_label = {});

/// Whether these are "false" and "true", for which 0 and 1 may stand.
bool is_logical(const Levels& levels);

/// Throws InputError at a label that is none of the levels.
std::vector<double> coded(const Table& table, std::size_t column, const Levels& levels);

}  // namespace rocsmith
