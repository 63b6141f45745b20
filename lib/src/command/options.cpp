#include "command/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/parse_whole.hpp"
#include "core/registry.hpp"
#include "report/csv.hpp"

namespace rocsmith {
namespace {

/// Numbers become the shortest text that reads back the same, so every kind of setting is checked in one way.
std::vector<std::string> texts_of(const Setting& setting) {
  if (const auto* flag = std::get_if<bool>(&setting)) return {*flag ? "true" : "false"};
  if (const auto* number = std::get_if<double>(&setting)) return {shortest(*number)};
  if (const auto* text = std::get_if<std::string>(&setting)) return {*text};
  if (const auto* texts = std::get_if<std::vector<std::string>>(&setting)) return *texts;
  std::vector<std::string> texts;
  for (const double number : std::get<std::vector<double>>(setting)) texts.push_back(shortest(number));
  return texts;
}

std::string only_text_of(const Setting& setting, const std::string& name) {
  const std::vector<std::string> texts = texts_of(setting);
  if (texts.size() != 1)
    throw InputError(fmt::format("--{} takes one value, but it has {}", name, texts.size()));
  return texts.front();
}

template <class Number>
Number number_in(std::string_view text, const std::string& name) {
  const std::optional<Number> number = parse_whole<Number>(text.substr(text.starts_with('+') ? 1 : 0));
  if (number && std::isfinite(*number)) return *number;
  using Limits = std::numeric_limits<Number>;
  const std::string kind =
      Limits::is_integer
          ? fmt::format("a whole number {}below 2^{}", Limits::is_signed ? "" : "from 0 up, ", Limits::digits)
          : "a number";
  throw InputError(fmt::format("--{} must be {}, but it is {}", name, kind, in_quotes(text)));
}

}  // namespace

void convert(const Setting& setting, const std::string& name, bool& value) {
  const std::string text = lower_case(only_text_of(setting, name));
  value = text == "true" || text == "1";
  if (!value && text != "false" && text != "0")
    throw InputError(fmt::format("--{} must be true or false, but it is {}", name, in_quotes(text)));
}

void convert(const Setting& setting, const std::string& name, int& value) {
  value = number_in<int>(only_text_of(setting, name), name);
}

void convert(const Setting& setting, const std::string& name, std::uint32_t& value) {
  value = number_in<std::uint32_t>(only_text_of(setting, name), name);
}

void convert(const Setting& setting, const std::string& name, std::uint64_t& value) {
  value = number_in<std::uint64_t>(only_text_of(setting, name), name);
}

void convert(const Setting& setting, const std::string& name, double& value) {
  value = number_in<double>(only_text_of(setting, name), name);
}

void convert(const Setting& setting, const std::string& name, std::string& value) {
  value = only_text_of(setting, name);
}

void convert(const Setting& setting, const std::string& name, std::vector<double>& value) {
  value.clear();
  for (const std::string& text : texts_of(setting)) value.push_back(number_in<double>(text, name));
}

void convert(const Setting& setting, const std::string& /*name*/, std::vector<std::string>& value) {
  value = texts_of(setting);
}

OptionInfo& Options::insert(OptionInfo info, Setter setter) {
  setters_.push_back(std::move(setter));
  return infos_.emplace_back(std::move(info));
}

void Options::add_text(const char* name, const char* value_name, std::string help,
                       std::function<void(const std::string&)> use) {
  insert({name, OptionInfo::Kind::text, value_name, std::move(help), group_},
         [use = std::move(use)](const Setting& setting, const std::string& option) {
           use(only_text_of(setting, option));
         });
}

void Options::add_flag(const char* name, bool& field, bool if_given, std::string help) {
  insert({name, OptionInfo::Kind::flag, "", std::move(help), group_},
         [&field, if_given](const Setting& setting, const std::string& option) {
           convert(setting, option, field);
           field = field == if_given;
         });
}

void Options::add_number(const char* name, std::string help, std::function<void(double)> use) {
  insert({name, OptionInfo::Kind::number, "X", std::move(help), group_},
         [use = std::move(use)](const Setting& setting, const std::string& option) {
           use(number_in<double>(only_text_of(setting, option), option));
         });
}

void Options::add_choice(const char* name, const char* usual, const char* other, std::string help,
                         const std::function<void(bool)>& use) {
  add_text(name, "NAME", std::move(help), [=](const std::string& text) {
    if (lower_case(text) != other && lower_case(text) != usual)
      throw InputError(
          fmt::format("--{} must be {} or {}, but it is {}", name, usual, other, in_quotes(text)));
    use(lower_case(text) == other);
  });
}

void Options::apply(const std::vector<std::pair<std::string, Setting>>& settings) const {
  std::vector<bool> given(infos_.size());
  for (const auto& [typed, setting] : settings) {
    std::string name = typed;
    std::ranges::replace_if(
        name, [](char letter) { return letter == '_' || letter == '.'; }, '-');
    const auto info = std::ranges::find_if(infos_, [&](const OptionInfo& each) {
      return each.name == name || (each.alias == name && !name.empty());
    });
    if (info == infos_.end()) {
      std::vector<std::string> known = names_in(infos_);
      for (std::string& each : known) each.insert(0, "--");
      throw InputError(
          fmt::format("unknown option {}. {}", in_quotes("--" + name), suggest("--" + name, known)));
    }
    const std::size_t place = info - infos_.begin();
    if (given[place]) throw InputError(fmt::format("--{} is given twice", info->name));
    given[place] = true;
    setters_[place](setting, info->name);
  }
  for (std::size_t place = 0; place < infos_.size(); ++place) {
    if (infos_[place].required && !given[place])
      throw InputError(fmt::format("--{} is required", infos_[place].name));
  }
}

}  // namespace rocsmith
