#include <fmt/format.h>

#include <functional>

#include "io/checksum.hpp"
#include "io/formats/readers.hpp"
#include "io/rows/conditions.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

enum class Family { text, workbook, statistics, frame };

/// By content, since a name may mislead and standard input has none.
Family family_of(std::string_view bytes, const std::string& source) {
  if (bytes.starts_with("PK\x03\x04")) return Family::workbook;
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(fmt::format(
        "{} is an old .xls workbook, or one with a password. Save it as .xlsx without one.", source));
  }
  if (bytes.starts_with("\x1F\x8B"))
    throw InputError(
        fmt::format("{} is compressed. Unpack it, or pipe it in from zcat and name the file as -", source));
  return is_statistics_file(bytes) ? Family::statistics : Family::text;
}

void refuse_idle_options(Family family, const Request& request) {
  const ReadOptions& options = request.options;
  const auto refuse_if = [&](bool idle, const char* flag) {
    if (!idle) return;
    constexpr std::array kinds{"a text file", "a workbook", "an SPSS, Stata or SAS file", "a data frame"};
    throw InputError(fmt::format("{} has no effect on {}, which is {}", flag, request.source,
                                 kinds.at(static_cast<std::size_t>(family))));
  };
  refuse_if(options.sheet && family != Family::workbook, request.is_joined ? "--join-sheet" : "--sheet");
  refuse_if(options.delimiter && family != Family::text, "--delimiter");
  refuse_if(options.catalog && family != Family::statistics, "--catalog");
  refuse_if(options.header_row && family >= Family::statistics, "--header-row");
  refuse_if(options.transpose && family >= Family::statistics, "--transpose");
  refuse_if(options.encoding && (family == Family::workbook || family == Family::frame) && !options.join &&
                !request.is_joined,
            "--encoding");
}

Table read_one(std::string_view bytes, Bytes* file, const Request& request) {
  const Family family = family_of(bytes, request.source);
  refuse_idle_options(family, request);
  Table table = family == Family::workbook ? read_workbook(bytes, request)
                : family == Family::text   ? read_delimited(bytes, file, request)
                                           : read_statistics_file(bytes, request);
  if (request.options.take_checksums) table.checksums[request.source] = Checksum().add(bytes).hex();
  return table;
}

/// Reads the first source, whatever its kind.
using Reader = std::function<Table(const Request&)>;

std::string source_name(const std::string& path) { return path == "-" ? "standard input" : path; }

Table read_joined(const Reader& read, const Request& request) {
  const ReadOptions& options = request.options;
  if (options.join_by.empty() || options.join_by.size() > 2)
    throw InputError("--join needs --by: the name of the id column, or its names in the two files");
  const auto wanting = [&](const std::string& id) {
    WantedColumns wanted = request.wanted;
    wanted.names.push_back(id);
    wanted.as_text.push_back(id);
    return wanted;
  };
  const std::string& id = options.join_by.front();
  Table table = read({request.source, options, wanting(id)});
  // The corner cell of a transposed file usually says what its rows are, not its columns.
  const std::size_t id_column = options.transpose && !table.has(id) ? 0 : table.find(id);
  fill_down(table, table.columns[id_column].name, {});

  ReadOptions second_options;
  second_options.decimal = options.decimal;
  second_options.encoding = options.encoding;
  second_options.codes = options.codes;
  second_options.undetected = options.undetected;
  second_options.take_checksums = options.take_checksums;
  second_options.sheet = options.join_sheet;

  WantedColumns second_wanted = wanting(options.join_by.back());
  std::erase_if(second_wanted.names,
                [&](const std::string& name) { return name != options.join_by.back() && table.has(name); });
  const std::string second_source = source_name(options.join.value_or(""));
  Bytes second_file(options.join.value_or(""));
  Table second =
      read_one(second_file.view(), &second_file, {second_source, second_options, second_wanted, true});
  const std::size_t second_id_column = second.find(options.join_by.back());
  join(table, id_column, std::move(second), second_id_column);
  return table;
}

Table read_all(const Reader& read, const std::string& source, const ReadOptions& options,
               WantedColumns wanted) {
  if (!options.join && (options.join_sheet || !options.join_by.empty()))
    throw InputError(
        fmt::format("{} has no effect without --join", options.join_sheet ? "--join-sheet" : "--by"));
  if (options.transpose && options.header_row)
    throw InputError("--header-row cannot be used with --transpose");
  if (wanted.subject) wanted.as_text.push_back(*wanted.subject);
  const Request request{source, options, wanted};
  Table table = options.join ? read_joined(read, request) : read(request);
  if (wanted.subject) fill_down(table, *wanted.subject, wanted.per_subject);
  select_rows(table, options.where);
  return table;
}

}  // namespace

Table read_table(const DataSource& data, const ReadOptions& options, const WantedColumns& wanted) {
  if (const auto* frame = std::get_if<Frame>(&data)) {
    const auto read = [&](const Request& request) {
      refuse_idle_options(Family::frame, request);
      return read_frame(*frame, request);
    };
    return read_all(read, frame->name, options, wanted);
  }
  const auto& path = std::get<std::string>(data);
  Bytes file(path);
  return read_all([&](const Request& request) { return read_one(file.view(), &file, request); },
                  source_name(path), options, wanted);
}

Table parse_table(std::string_view content, const std::string& source, const ReadOptions& options,
                  const WantedColumns& wanted) {
  return read_all([&](const Request& request) { return read_one(content, nullptr, request); }, source,
                  options, wanted);
}

}  // namespace rocsmith
