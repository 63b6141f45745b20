#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <unordered_set>

#include "core/registry.hpp"
#include "io/formats/readers.hpp"
#include "io/formats/worksheet.hpp"
#include "io/layout/header.hpp"

namespace rocsmith {
namespace {

struct Relation {
  std::string id;
  std::string type;
  std::string path;
};

/// The parts that the part at `path` refers to. An empty path is the archive itself.
std::vector<Relation> relations_of(Archive& archive, const std::filesystem::path& path) {
  const std::filesystem::path folder = path.parent_path();
  const auto part = archive.part(folder / "_rels" / (path.filename().string() + ".rels"));
  std::vector<Relation> relations;
  for (const pugi::xml_node node : part->root()) {
    const std::filesystem::path target = (folder / node.attribute("Target").value()).lexically_normal();
    relations.push_back(
        {node.attribute("Id").value(), node.attribute("Type").value(), target.relative_path()});
  }
  return relations;
}

std::string path_of_kind(const std::vector<Relation>& relations, std::string_view kind) {
  const auto found =
      std::ranges::find_if(relations, [&](const Relation& each) { return each.type.ends_with(kind); });
  return found != relations.end() ? found->path : "";
}

struct SheetEntry {
  std::string name;
  std::string path;
  bool hidden;
};

std::vector<SheetEntry> sheets_of(pugi::xml_node workbook, const std::vector<Relation>& relations,
                                  const Archive& archive) {
  std::map<std::string_view, const Relation*> by_id;
  for (const Relation& relation : relations) by_id[relation.id] = &relation;
  std::vector<SheetEntry> sheets;
  for (const pugi::xml_node node : child_named(workbook, "sheets")) {
    const auto relation = by_id.find(
        node.find_attribute([](pugi::xml_attribute each) { return is_named(each.name(), "id"); }).value());
    const std::string name = tidied(node.attribute("name").value());
    if (relation == by_id.end() || !archive.has(relation->second->path))
      archive.refuse(fmt::format("sheet {} is not there", in_quotes(name)));
    sheets.push_back({name, relation->second->path,
                      std::string_view(node.attribute("state").as_string("visible")) != "visible"});
  }
  if (sheets.empty()) archive.refuse("it has no sheets");
  return sheets;
}

const SheetEntry& sheet_called(const std::vector<SheetEntry>& sheets, const std::string& name,
                               const std::string& source) {
  for (const SheetEntry& sheet : sheets) {
    if (folded(sheet.name) == folded(name)) return sheet;
  }
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    if (name == std::to_string(i + 1)) return sheets[i];
  }
  throw InputError(
      fmt::format("{} has no sheet {}. {}", source, in_quotes(name), suggest(name, names_in(sheets))));
}

/// From least to most.
enum class Suitability { empty, words, numbers, names_down, names_across, all_names };

Suitability suitability(const Sheet& sheet, const WantedColumns& wanted) {
  const auto is_data = [](const Row& row) { return std::ranges::any_of(row.cells, holds_number); };
  if (sheet.rows.size() < 2 || std::ranges::none_of(sheet.rows, is_data))
    return sheet.rows.empty() ? Suitability::empty : Suitability::words;
  std::unordered_set<std::string> keys;
  for (const std::string& name : wanted.names) keys.insert(folded(name));
  const auto is_wanted = [&](const Cell& cell) {
    return !cell.stored_as_number && keys.contains(folded(cell.text));
  };
  std::unordered_set<std::string> across;
  for (const Row& row : head_of(sheet.rows)) {
    for (const Cell& cell : row.cells) {
      if (is_wanted(cell)) across.insert(folded(cell.text));
    }
  }
  const bool down = std::ranges::any_of(sheet.rows, [&](const Row& row) { return is_wanted(row.cells[0]); });
  if (!across.empty()) return across == keys ? Suitability::all_names : Suitability::names_across;
  return down ? Suitability::names_down : Suitability::numbers;
}

}  // namespace

Table read_workbook(std::string_view bytes, const Request& request) {
  Archive archive(bytes, request.source);
  const std::string main_path = path_of_kind(relations_of(archive, ""), "/officeDocument");
  if (main_path.empty())
    throw InputError(
        fmt::format("{} is a zip archive, but not an xlsx workbook. Unpack it, or save it as .xlsx or CSV.",
                    request.source));
  if (!main_path.ends_with(".xml")) archive.refuse("it has no workbook part. Save it as .xlsx or CSV.");
  const auto workbook = archive.part(main_path);
  const std::vector<Relation> relations = relations_of(archive, main_path);
  const std::vector<SheetEntry> sheets = sheets_of(workbook->root(), relations, archive);
  const SharedParts shared(archive.part(path_of_kind(relations, "/sharedStrings"))->root(),
                           archive.part(path_of_kind(relations, "/styles"))->root(), workbook->root());
  const SheetEntry* asked =
      request.options.sheet ? &sheet_called(sheets, *request.options.sheet, request.source) : nullptr;

  std::unique_ptr<XmlPart> best_part;
  Sheet best;
  Suitability best_suitability = Suitability::empty;
  std::vector<std::string> candidates;
  for (const SheetEntry& entry : sheets) {
    if (asked != nullptr ? &entry != asked : entry.hidden) continue;
    auto part = archive.part(entry.path);
    Sheet sheet = read_worksheet(part->root(), shared, request.source, request.options.transpose);
    const Suitability fit = suitability(sheet, request.wanted);
    if (fit == Suitability::empty || fit < best_suitability) continue;
    if (fit > best_suitability) candidates.clear();
    candidates.push_back(in_quotes(entry.name));
    best_suitability = fit;
    best = std::move(sheet);
    best_part = std::move(part);
  }
  if (candidates.empty())
    throw InputError(fmt::format("{}{} is empty", request.source,
                                 asked != nullptr ? ", sheet " + in_quotes(asked->name) : ""));
  if (candidates.size() > 1) {
    throw InputError(fmt::format("{} has several sheets that could hold the data: {}. Name one with {}.",
                                 request.source, list_of(candidates),
                                 request.is_joined ? "--join-sheet" : "--sheet"));
  }
  const std::string source =
      sheets.size() > 1 ? fmt::format("{}, sheet {}", request.source, candidates[0]) : request.source;
  const std::vector<std::uint32_t> hidden = best.hidden_rows;
  Table table = table_in(std::move(best), 0, {source, request.options, request.wanted});
  if (!hidden.empty()) {
    table.notes.push_back(
        fmt::format("The sheet hides {}, by a filter or by hand; the first is row {}. They are read like the "
                    "others. To leave them out, delete them.",
                    count_of(hidden.size(), "row"), hidden.front()));
  }
  table.format = fmt::format("an xlsx workbook with {}", count_of(sheets.size(), "sheet"));
  return table;
}

}  // namespace rocsmith
