#pragma once

#include <string>
#include <utility>
#include <vector>

#include "rocsmith/report/chart/chart.hpp"
#include "rocsmith/report/report.hpp"

namespace rocsmith {

/// A report to send to a colleague. Every string is plain text.
struct Page {
  struct Section {
    std::string heading;
    std::vector<Report::Block> blocks;
  };

  std::string title;
  /// Two or three sentences.
  std::string finding;
  std::vector<Chart> charts = {};
  std::vector<Section> sections = {};
  /// The version, seed, command and checksums, each with its label.
  std::vector<std::pair<std::string, std::string>> provenance = {};
};

/// One file, with no scripts and nothing to fetch.
std::string render_html(const Page& page);

}  // namespace rocsmith
