#include "report/chart/wording.hpp"

#include <fmt/format.h>

#include <cctype>

#include "core/registry.hpp"

namespace rocsmith {
namespace {

template <class Field>
void set_each(std::vector<Chart>& charts, const std::vector<std::string>& items, Field field) {
  for (const std::string& item : items) {
    const std::size_t cut = item.find('=');
    // A figure's name is a word in lower case, so that "n = 120" is taken for text.
    const bool names_one = cut != std::string::npos && cut > 1 &&
                           item.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == cut;
    const std::size_t place =
        names_one ? &find_entry(charts, item.substr(0, cut), "figure") - charts.data() : 0;
    field(charts.at(place)) = names_one ? item.substr(cut + 1) : item;
  }
}

/// Only where `name` is not a part of a longer word.
bool replace_in(std::string& text, const std::string& name, const std::string& by) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  bool found = false;
  for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at)) {
    const bool is_whole = !is_letter(at - 1) && !is_letter(at + name.size());
    if (is_whole) text.replace(at, name.size(), by);
    at += is_whole ? by.size() : 1;
    found = found || is_whole;
  }
  return found;
}

void rename(std::vector<Chart>& charts, const std::string& item) {
  const std::size_t cut = item.rfind('=');
  if (cut == std::string::npos || cut == 0)
    throw InputError(fmt::format("--label is NAME=TEXT, but it is {}", in_quotes(item)));
  bool found = false;
  const auto within = [&](std::string& text) {
    found = replace_in(text, item.substr(0, cut), item.substr(cut + 1)) || found;
  };
  for (Chart& chart : charts) {
    for (std::string* text : {&chart.title, &chart.x.label, &chart.y.label}) within(*text);
    for (Layer& layer : chart.layers) within(layer.label);
    for (AxisRow& row : chart.rows) within(row.label);
    if (chart.y.is_named) std::ranges::for_each(chart.y.tick_labels, within);
  }
  if (!found)
    throw InputError(
        fmt::format("--label has no effect: no figure shows {}", in_quotes(item.substr(0, cut))));
}

}  // namespace

void Wording::apply_to(std::vector<Chart>& charts) const {
  for (const std::string& item : labels) rename(charts, item);
  set_each(charts, titles, [](Chart& chart) -> std::string& { return chart.title; });
  set_each(charts, x_labels, [](Chart& chart) -> std::string& { return chart.x.label; });
  set_each(charts, y_labels, [](Chart& chart) -> std::string& { return chart.y.label; });
}

}  // namespace rocsmith
