#include <fmt/format.h>

#include <functional>

#include "io/checksum.hpp"
#include "io/formats/readers.hpp"
#include "io/layout/reshape.hpp"
#include "io/rows/conditions.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr std::string_view gzip_start = "\x1F\x8B";

enum class Family { text, workbook, statistics, frame };

/// By content, since a name may mislead and standard input has none.
Family family_of(std::string_view bytes, const std::string& source) {
  if (bytes.starts_with("PK\x03\x04")) return Family::workbook;
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(fmt::format(
        "{} is an old .xls workbook, or one with a password. Save it as .xlsx without one.", source));
  }
  if (bytes.starts_with(gzip_start))
    throw InputError(fmt::format("{} is compressed twice. Unpack it.", source));
  if (bytes.starts_with("PAR1") && bytes.ends_with("PAR1"))
    throw InputError(fmt::format(
        "{} is a Parquet file. Save it as CSV, or read it into a data frame in R or Python.", source));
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

Table read_one(std::string_view stored, Bytes* file, const Request& request) {
  const bool is_packed = stored.starts_with(gzip_start);
  const std::string unpacked = is_packed ? gunzipped(stored, request.source) : "";
  const std::string_view bytes = is_packed ? unpacked : stored;
  const Family family = family_of(bytes, request.source);
  refuse_idle_options(family, request);
  Table table = family == Family::workbook ? read_workbook(bytes, request)
                : family == Family::text   ? read_delimited(bytes, is_packed ? nullptr : file, request)
                                           : read_statistics_file(bytes, request);
  if (request.options.take_checksums) table.checksums[request.source] = Checksum().add(stored).hex();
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
  // The corner of a transposed file, or of a tall header, usually says what the assays are, not the samples.
  const bool has_corner = options.transpose || table.header_rows.size() > 2;
  const std::size_t id_column = has_corner && !table.has(id) ? 0 : table.find(id);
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
  join(table, id_column, std::move(second), second_id_column, request.wanted.names);
  return table;
}

/// Reads a long table, as a wide one.
Table read_long(const Reader& read, const Request& request, std::vector<std::string>& conditions) {
  ReadOptions options = request.options;
  const std::vector<std::string>& columns = options.long_columns;
  WantedColumns wanted = request.wanted;
  wanted.names.insert(wanted.names.end(), {columns[0], columns[1], options.sample.value()});
  wanted.as_text.insert(wanted.as_text.end(), {columns[0], options.sample.value()});
  // A model knows which of its markers are cycle thresholds, but here they all share a column.
  if (!options.undetected.empty()) {
    const Undetected side = options.undetected.begin()->second;
    const bool agree =
        std::ranges::all_of(options.undetected, [&](const auto& entry) { return entry.second == side; });
    options.undetected[folded(columns[1])] = agree ? side : Undetected::unknown;
  }
  Table table = read({request.source, options, wanted});
  widen(table, request, conditions);
  return table;
}

void refuse_misfit_options(const ReadOptions& options, const WantedColumns& wanted) {
  if (!options.join && (options.join_sheet || !options.join_by.empty()))
    throw InputError(
        fmt::format("{} has no effect without --join", options.join_sheet ? "--join-sheet" : "--by"));
  if (options.transpose && options.header_row)
    throw InputError("--header-row cannot be used with --transpose");
  if (options.long_columns.size() != (options.sample ? 2 : 0))
    throw InputError(
        "--long NAME,VALUE and --sample COL go together: they are the columns of the assays' names, of their "
        "values, and of the samples' ids");
  if (options.take && !options.sample && !(wanted.merges_subjects && wanted.subject))
    throw InputError(wanted.merges_subjects ? "--take needs --subject or --long"
                                            : "--take has no effect here without --long");
  if (options.count && options.ignore_weights)
    throw InputError("--count cannot be used with --ignore-weights");
}

Table read_all(const Reader& read, const std::string& source, const ReadOptions& options,
               WantedColumns wanted) {
  refuse_misfit_options(options, wanted);
  if (options.count) wanted.names.push_back(*options.count);
  if (options.count) wanted.not_assays.push_back(*options.count);
  if (wanted.subject) wanted.as_text.push_back(*wanted.subject);
  const Request request{source, options, wanted};
  std::vector<std::string> conditions = options.where;
  const Reader read_wide =
      options.sample ? [&](const Request& own) { return read_long(read, own, conditions); } : read;
  Table table = options.join ? read_joined(read_wide, request) : read_wide(request);
  if (wanted.subject) fill_down(table, *wanted.subject, wanted.per_subject);
  if (options.count) {
    for (Column& column : table.columns) column.is_weight = false;
    table.columns[table.find(*options.count)].is_weight = true;
  }
  if (options.take && wanted.merges_subjects && wanted.subject) {
    merge_subjects(table, request, conditions);
  } else {
    select_rows(table, conditions);
  }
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
