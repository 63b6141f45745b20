#include "io/layout/table_ends.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/cells/cell_text.hpp"
#include "io/layout/header.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t widest_title = 2;
constexpr std::size_t most_listed = 20;

std::span<const Block::Text> texts_in(const Block& block, std::size_t line) {
  const auto first = std::ranges::lower_bound(block.texts, line, {}, &Block::Text::line);
  return {first,
          std::find_if(first, block.texts.end(), [&](const Block::Text& cell) { return cell.line != line; })};
}

}  // namespace

TableEnds::TableEnds(const std::vector<Column>& columns, std::span<const Row> first_rows)
    : is_numeric_(columns.size()) {
  constexpr std::size_t most_columns = 200;
  for (std::size_t j = 0; j < std::min(columns.size(), most_columns); ++j) names_.push_back(columns[j].name);
  for (const Row& row : first_rows) {
    if (std::ranges::none_of(row.cells, holds_number)) continue;
    for (std::size_t j = 0; j < std::min(row.cells.size(), names_.size()); ++j) {
      if (holds_number(row.cells[j])) {
        is_numeric_[j] = 1;
      } else {
        labels_.emplace(j, row.text(j));
      }
    }
  }
}

bool TableEnds::are_names(std::span<const Block::Text> cells) const {
  std::set<std::string_view> over_numbers;
  std::size_t same_names = 0;
  bool is_sample = false;
  for (const auto& [line, j, text] : cells) {
    if (j >= names_.size()) break;
    if (text == names_[j]) ++same_names;
    const bool is_word = read_cell(text).kind == Reading::Kind::word;
    if (is_numeric_[j] != 0 && is_word) over_numbers.insert(text);
    is_sample = is_sample || labels_.contains({j, std::string(text)}) ||
                (is_numeric_[j] == 0 && is_digit(text.back()));
  }
  return same_names > 1 || (over_numbers.size() > 1 && !is_sample);
}

void TableEnds::scan(const Block& block) {
  for (std::size_t i = 0; i < block.lines.size(); ++i) {
    const Block::Line& line = block.lines[i];
    const bool follows_gap = rows_seen_++ > 0 && line.number > last_number_ + 1;
    last_number_ = line.number;
    const auto numbers = std::span(block.numbers).subspan(line.first, line.cells);
    const bool may_be_title =
        follows_gap && line.width <= widest_title && is_numeric_.size() > 2 * widest_title;
    bool has_number = std::ranges::any_of(numbers, [](double x) { return !std::isnan(x); });
    const std::span<const Block::Text> cells =
        has_number && !may_be_title ? std::span<const Block::Text>() : texts_in(block, i);
    has_number = has_number || std::ranges::any_of(
                                   cells, [](const Block::Text& cell) { return holds_number({cell.text}); });
    if (has_number && !may_be_title) {
      rows_of_data_ = rows_seen_;
      follows_break_ = false;
      title_.clear();
    } else if ((follows_break_ || follows_gap) && rows_of_data_ > 0 && !has_number && are_names(cells)) {
      if (!end_) end_ = rows_of_data_;
      if (others_.size() <= most_listed)
        others_.push_back(title_.empty() ? std::to_string(line.number)
                                         : fmt::format("{} ({})", line.number, in_quotes(title_)));
      follows_break_ = false;
    } else {
      follows_break_ = follows_break_ || follows_gap || cells.size() <= widest_title;
      if (cells.size() <= widest_title && !cells.empty()) title_ = tidied(cells.back().text);
    }
  }
}

std::string TableEnds::note() const {
  const auto listed = std::span(others_).first(std::min(others_.size(), most_listed));
  return fmt::format("Only one of the file's tables is read. For a later one, give --header-row {}{}.",
                     fmt::join(listed, ", "), others_.size() > most_listed ? " and so on" : "");
}

}  // namespace rocsmith
