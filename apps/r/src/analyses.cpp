#include <chrono>
#include <cpp11/external_pointer.hpp>

#include "entries.hpp"
#include "job.hpp"
#include "rocsmith/command/hosts.hpp"
#include "rocsmith/model/model.hpp"
#include "watching.hpp"

namespace rocsmith::r {
namespace {

using Shared = std::shared_ptr<const Result>;
using Handle = cpp11::external_pointer<Shared>;

template <class Item, class Field>
cpp11::sexp each(const std::vector<Item>& items, const Field& field) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Item& item : items) texts.emplace_back(std::invoke(field, item));
  return to_r(texts);
}

const char* kind_of(const OptionInfo& option) {
  constexpr std::array names{"TRUE or FALSE", "whole number", "number", "numbers", "string", "strings"};
  return names.at(static_cast<std::size_t>(option.kind));
}

}  // namespace

cpp11::sexp run_job(SEXP job, SEXP threads, SEXP progress) {
  const HeldJob held(job);
  const auto start = std::chrono::steady_clock::now();
  Shared result;
  run_watched(threads, progress, [&](const Execution& execution) { result = run(held.job(), execution); });
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return named_list({{"seconds", cpp11::sexp(cpp11::as_sexp(taken.count()))},
                     {"handle", Handle(new Shared(std::move(result)))}});
}

cpp11::sexp result_report(SEXP handle) {
  const Shared result = *Handle(handle);
  const Report report = result->report();
  const Columns table = columns_of(report.data);
  return named_list({{"values", json_to_r(report.json)},
                     {"json", to_r(report.json)},
                     {"text", to_r(render(report, Format::table))},
                     {"csv", to_r(render_csv(table))},
                     {"table", to_r(table)},
                     {"notes", to_r(report.notes)}});
}

cpp11::sexp is_live(SEXP handle) {
  return cpp11::as_sexp(TYPEOF(handle) == EXTPTRSXP && R_ExternalPtrAddr(handle) != nullptr);
}

cpp11::sexp result_table(SEXP handle, SEXP name) { return to_r((*Handle(handle))->table(text_from(name))); }

cpp11::sexp result_page(SEXP handle, SEXP threads, SEXP progress) {
  const Shared result = *Handle(handle);
  Page page;
  run_watched(threads, progress, [&](const Execution& execution) { page = result->page(execution); });
  return named_list({{"html", to_r(render_html(page))},
                     {"charts", json_to_r(render_json(page.charts))},
                     {"svg", each(page.charts, render_svg)}});
}

cpp11::sexp in_r_words(SEXP message) { return to_r(with_argument_names(text_from(message), Host::r)); }

cpp11::sexp describe_command(SEXP command) {
  const CommandInfo info = command_info(text_from(command));
  return named_list({{"options", named_list({{"name", each(info.options, &OptionInfo::name)},
                                             {"value", each(info.options, kind_of)},
                                             {"group", each(info.options, &OptionInfo::group)},
                                             {"help", each(info.options, &OptionInfo::help)}})},
                     {"details", to_r(info.details)},
                     {"tables", each(info.tables, &TableInfo::name)},
                     {"has_page", cpp11::sexp(cpp11::as_sexp(info.has_page))}});
}

}  // namespace rocsmith::r
