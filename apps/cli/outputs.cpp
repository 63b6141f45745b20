#include "outputs.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/model/model.hpp"

namespace rocsmith::cli {

namespace fs = std::filesystem;

void Outputs::add_options(CLI::App& command, const CommandInfo& info) {
  const auto add = [&](const std::string& flag, std::optional<std::string>& path, const char* type,
                       const std::string& help) {
    command.add_option(flag, path, help)->type_name(type)->group("Files to write");
  };
  if (info.makes_model) add("--output", model_, "FILE", "The model, as JSON");
  if (info.has_page) {
    add("--report", report_, "FILE", "One HTML page with the finding, figures, tables and methods");
    add("--figures", figures_, "DIR", "Each figure as an SVG file");
  }
  for (const TableInfo& table : info.tables) {
    if (table.name != "predictions")
      add("--" + table.name, tables_[table.name], "FILE", "As CSV, " + table.help);
  }
}

void Outputs::check(const std::vector<std::string>& inputs) {
  in_use_ = inputs;
  std::map<fs::path, std::string> flag_of_path;
  const auto claim = [&](const std::string& flag, const std::string& path) {
    const auto [entry, is_new] = flag_of_path.try_emplace(fs::weakly_canonical(fs::absolute(path)), flag);
    if (!is_new) throw InputError(fmt::format("--{} and --{} need different files", entry->second, flag));
  };
  auto files = tables_;
  files.insert({{"output", model_}, {"report", report_}});
  for (const auto& [flag, path] : files) {
    if (!path) continue;
    check_output_path(*path, inputs);
    claim(flag, *path);
    in_use_.push_back(*path);
  }
  if (!figures_) return;
  check_output_folder(*figures_);
  claim("figures", *figures_);
}

void Outputs::write(const Result& result, const Execution& execution) const {
  // The model first: the figures may take longer than the fit did.
  if (model_) write_file(*model_, write_model(result.model().value()));
  for (const auto& [name, path] : tables_) {
    if (path) write_file(*path, render_csv(result.table(name)));
  }
  if (!has_page()) return;
  const Page page = result.page(execution);
  execution.check_stop();
  if (report_) write_file(*report_, render_html(page));
  if (figures_) write_figures(page.charts, *figures_, in_use_);
}

}  // namespace rocsmith::cli
