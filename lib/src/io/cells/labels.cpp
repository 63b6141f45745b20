#include "io/cells/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "io/cells/cell_text.hpp"
#include "io/vocabulary.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

std::string key_of(const std::string& name) {
  std::string key = folded(name);
  if (key.size() > 1 && key.ends_with('.')) key.pop_back();
  return key;
}

bool sounds_positive(std::string_view key) {
  return std::ranges::any_of(vocabulary::outcome_pairs, [&](const auto& pair) { return pair[1] == key; });
}

std::optional<std::array<std::size_t, 2>> order_by(std::span<const vocabulary::WordPair> pairs,
                                                   const std::vector<Labelling::Label>& labels) {
  for (std::size_t no = 0; no < 2 && labels.size() == 2; ++no) {
    if (std::ranges::count(pairs, vocabulary::WordPair{labels[no].key, labels[1 - no].key}) > 0)
      return std::array{no, 1 - no};
  }
  return std::nullopt;
}

}  // namespace

bool sounds_negative(std::string_view key) {
  return std::ranges::any_of(vocabulary::healthy_starts,
                             [&](std::string_view start) { return key.starts_with(start); }) ||
         std::ranges::any_of(vocabulary::outcome_pairs, [&](const auto& pair) { return pair[0] == key; });
}

Labelling::Labelling(const Column& column) : of_row(column.numbers.size(), -1) {
  std::unordered_map<std::string, std::int32_t> by_key;
  std::vector<std::int32_t> by_text(column.texts.size(), -1);
  std::unordered_map<double, std::int32_t> by_number;
  for (std::size_t row = 0; row < of_row.size(); ++row) {
    const bool has_text = !column.text_of_row.empty() && column.text_of_row[row] >= 0;
    const double number = column.numbers[row];
    if (!has_text && std::isnan(number)) continue;
    std::int32_t& place =
        has_text ? by_text[column.text_of_row[row]] : by_number.try_emplace(number, -1).first->second;
    if (place < 0) {
      const std::string name = column.label(row);
      const auto [entry, is_new] = by_key.try_emplace(key_of(name), static_cast<std::int32_t>(labels.size()));
      if (is_new) labels.push_back({name, entry->first, has_text ? std::nullopt : std::optional(number)});
      place = entry->second;
    }
    of_row[row] = place;
    ++labels[place].rows;
  }
  std::ranges::sort(labels, {}, &Label::key);
  std::vector<std::int32_t> sorted_place(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i)
    sorted_place[by_key.at(labels[i].key)] = static_cast<std::int32_t>(i);
  for (std::int32_t& place : of_row) place = place < 0 ? place : sorted_place[place];
}

std::optional<std::size_t> Labelling::find(const std::string& name) const {
  auto found = std::ranges::find(labels, key_of(name), &Label::key);
  const std::optional<double> number = plain_number(name, DecimalMark::point);
  if (found == labels.end() && number) found = std::ranges::find(labels, number, &Label::code);
  return found != labels.end() ? std::optional<std::size_t>(found - labels.begin()) : std::nullopt;
}

std::optional<std::array<std::size_t, 2>> Labelling::plain_coding() const {
  if (labels.size() != 2) return std::nullopt;
  if (const auto order = order_by(vocabulary::outcome_pairs, labels)) return order;
  // The codes behind value labels count, unless the labels point the other way.
  for (const std::size_t no : {0, 1}) {
    const Label& yes = labels[1 - no];
    if (labels[no].code == 0 && yes.code == 1 && !sounds_negative(yes.key) &&
        !sounds_positive(labels[no].key))
      return std::array{no, 1 - no};
  }
  return std::nullopt;
}

std::optional<std::array<std::size_t, 2>> Labelling::known_order() const {
  const auto order = order_by(vocabulary::marker_pairs, labels);
  return order ? order : order_by(vocabulary::outcome_pairs, labels);
}

std::vector<std::string> Labelling::rejoined(const std::vector<std::string>& pieces) const {
  std::vector<std::string> names;
  for (std::size_t first = 0, last = 0; first < pieces.size(); first = ++last) {
    std::string joined = names.emplace_back(pieces[first]);
    for (std::size_t next = first + 1; next < pieces.size(); ++next) {
      joined.append(", ").append(pieces[next]);
      if (!find(joined)) continue;
      names.back() = joined;
      last = next;
    }
  }
  return names;
}

std::vector<std::size_t> Labelling::natural_order(const Column& column) const {
  std::vector<std::pair<double, std::size_t>> keys;
  const auto known = known_order();
  for (std::size_t k = 0; k < labels.size(); ++k) {
    const Label& label = labels[k];
    const auto given = std::ranges::find(column.label_order, label.key, key_of) - column.label_order.begin();
    const double number =
        label.code ? *label.code : plain_number(label.name, DecimalMark::point).value_or(HUGE_VAL);
    keys.emplace_back(!column.label_order.empty() ? static_cast<double>(given)
                      : known                     ? static_cast<double>((*known)[1] == k)
                                                  : number,
                      k);
  }
  std::ranges::sort(keys);
  std::vector<std::size_t> order(keys.size());
  std::ranges::transform(keys, order.begin(), &std::pair<double, std::size_t>::second);
  return order;
}

std::string Labelling::listing() const {
  std::vector<std::string> items;
  items.reserve(labels.size());
  for (const Label& label : labels)
    items.push_back(fmt::format("{} ({})", in_quotes(label.name), count_of(label.rows, "row")));
  return list_of(items, 12);
}

}  // namespace rocsmith
