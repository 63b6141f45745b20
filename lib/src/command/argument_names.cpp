#include "rocsmith/command/hosts.hpp"

#include <fmt/format.h>

#include <map>
#include <regex>

#include "rocsmith/command/command.hpp"

namespace rocsmith {
namespace {

/// Whether each option is a flag.
std::map<std::string, bool> every_option() {
  std::map<std::string, bool> options{{"threads", false}};
  for (const std::string& command : command_names()) {
    for (const OptionInfo& option : command_info(command).options)
      options[option.name] = option.kind == OptionInfo::Kind::flag;
  }
  return options;
}

}  // namespace

std::string with_argument_names(std::string_view message, Host host) {
  if (message.find("--") == std::string_view::npos) return std::string(message);
  if (message.starts_with("unknown option '--")) {
    // Here it is the options that are in quotes.
    std::string text = std::regex_replace(std::string(message), std::regex("--"), "");
    std::ranges::replace(text, '-', '_');
    return text;
  }
  static const std::map<std::string, bool> options = every_option();
  // Quoted text; or an option, and then perhaps its value: a literal, or a word that some option takes.
  static const std::regex pattern(
      R"(\B'[^']{0,200}'|\B--([a-z][a-z-]{1,30})(?: (-?\d{1,20}(?:\.\d{1,20})?(?![-\w/])|'[^']{0,200}')| (drop|median|auto|learn|exact|comma|point|cost)\b)?)");
  const bool is_r = host == Host::r;
  std::string text;
  const char* done = message.data();
  for (std::cregex_iterator match(done, done + message.size(), pattern), end; match != end; ++match) {
    const auto& parts = *match;
    const auto option = options.find(parts.str(1));
    if (option == options.end()) continue;
    std::string name = option->first;
    std::ranges::replace(name, '-', '_');
    const std::string value = option->second     ? (is_r ? "TRUE" : "True")
                              : parts[3].matched ? fmt::format("\"{}\"", parts.str(3))
                                                 : parts.str(2);
    text.append(done, parts[0].first);
    text +=
        value.empty() ? fmt::format("`{}`", name) : fmt::format("`{}{}{}`", name, is_r ? " = " : "=", value);
    done = option->second ? parts[1].second : parts[0].second;
  }
  return text.append(done, message.data() + message.size());
}

}  // namespace rocsmith
