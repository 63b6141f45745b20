#include <fmt/format.h>
#include <readstat.h>

#include <filesystem>
#include <random>

#include "reading.hpp"
#include "rocsmith/io/files.hpp"
#include "workbook_maker.hpp"

using namespace rocsmith;
using namespace rocsmith::testing;

namespace {

const Strings fixtures{"study.xlsx",    "study.sav", "study.zsav",    "study.dta",
                       "study_v12.dta", "study.xpt", "study.sas7bdat"};

std::string fixture(const std::string& name) {
  return read_file(project_file("tests/fixtures/" + name), SIZE_MAX);
}

std::string text_cell(const std::string& text) { return "<c t='inlineStr'><is><t>" + text + "</t></is></c>"; }

std::string sheet_of(const Strings& rows) {
  return fmt::format("<sheetData><row>{}</row></sheetData>", fmt::join(rows, "</row><row>"));
}

/// A sheet with one column, x.
std::string column_of(const Strings& cells) {
  Strings rows{text_cell("x")};
  rows.insert(rows.end(), cells.begin(), cells.end());
  return sheet_of(rows);
}

/// Has ReadStat write a file into memory.
template <class Write>
std::string written_by_readstat(Write write) {
  std::string bytes;
  readstat_writer_t* writer = readstat_writer_init();
  readstat_set_data_writer(writer, [](const void* data, std::size_t size, void* out) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    return static_cast<ssize_t>(size);
  });
  write(writer, &bytes);
  CHECK(readstat_end_writing(writer) == READSTAT_OK);
  readstat_writer_free(writer);
  return bytes;
}

/// A file of one variable, status, with these values; its label set calls 0 and 1 as given. Without `begin`,
/// a SAS catalog of that set.
std::string coded_file(decltype(&readstat_begin_writing_dta) begin, const std::vector<float>& values,
                       const char* zero, const char* one) {
  const bool is_stata = begin == readstat_begin_writing_dta;
  return written_by_readstat([&](readstat_writer_t* writer, std::string* bytes) {
    readstat_label_set_t* labels =
        readstat_add_label_set(writer, is_stata ? READSTAT_TYPE_INT32 : READSTAT_TYPE_DOUBLE, "GRP");
    for (const int code : {0, 1}) {
      if (is_stata) readstat_label_int32_value(labels, code, code == 0 ? zero : one);
      if (!is_stata) readstat_label_double_value(labels, code, code == 0 ? zero : one);
    }
    if (begin == nullptr) return static_cast<void>(readstat_begin_writing_sas7bcat(writer, bytes));
    readstat_variable_t* status = readstat_add_variable(writer, "status", READSTAT_TYPE_FLOAT, 8);
    readstat_variable_set_label_set(status, labels);
    if (!is_stata) readstat_variable_set_format(status, "GRP");
    begin(writer, bytes, std::ssize(values));
    for (const float value : values) {
      readstat_begin_row(writer);
      readstat_insert_float_value(writer, status, value);
      readstat_end_row(writer);
    }
  });
}

}  // namespace

TEST_CASE("every format gives the table that R wrote into it") {
  const WantedColumns wanted{{"status"}, {"id"}};
  const std::string expected = read_as(fixture("study.csv"), {}, wanted);
  REQUIRE(expected.starts_with("id,drawn,status,sex,ca125,he4|001,2020-01-25,cancer,F,"));
  for (const std::string& name : fixtures) {
    CAPTURE(name);
    CHECK(read_as(fixture(name), {}, wanted) == expected);
  }
}

TEST_CASE("a file that is cut short is refused") {
  for (const std::string& name : fixtures) {
    CAPTURE(name);
    const std::string bytes = fixture(name);
    CHECK(!fault_in(bytes.substr(0, bytes.size() / 2)).empty());
    CHECK(!fault_in(bytes.substr(0, bytes.size() - 250)).empty());
  }
}

TEST_CASE("a labelled outcome is named by its label or its code") {
  for (const char* name : {"Cancer", "2"}) {
    const Dataset data =
        dataset_of(fixture("study.sav"), with(&DataOptions::outcome, OutcomeOptions{"status", {name}, {}}));
    CHECK(data.summary.case_label == "cancer");
    CHECK(data.sample.names() == Strings{"ca125", "he4"});
    CHECK(data.summary.counts.cases_left_out == 1);
  }
}

TEST_CASE("the codes 0 and 1 count only if their labels do not point the other way") {
  const auto case_label = [](const char* zero, const char* one) {
    DataSummary summary;
    read_outcomes(table_of(coded_file(readstat_begin_writing_dta, {0, 1}, zero, one)), {"status", {}, {}},
                  summary);
    return summary.case_label;
  };
  CHECK(case_label("well", "ill") == "ill");
  CHECK(case_label("case", "control") == "case");
  CHECK(mentions(refusal([&] { case_label("cancer", "healthy"); }), "--case"));
}

TEST_CASE("a 4-byte float is the decimal that was typed") {
  CHECK(table_of(coded_file(readstat_begin_writing_dta, {1.1F}, "a", "b")).numbers(0)[0] == 1.1);
}

TEST_CASE("SAS value labels come from a catalog") {
  const auto path =
      std::filesystem::temp_directory_path() / fmt::format("rocsmith-{}.sas7bcat", std::random_device()());
  write_file(path, coded_file(nullptr, {}, "well", "ill"));
  const std::string data = coded_file(readstat_begin_writing_sas7bdat, {1, 0}, "", "");
  CHECK(read_as(data, with(&ReadOptions::catalog, path.string())) == "status|ill|well");
  CHECK(read_as(data) == "status|1|0");
  std::filesystem::remove(path);
}

TEST_CASE("the kinds of cell in a worksheet") {
  const std::string sheet =
      column_of({"<c><v>1.5E-3</v></c>", "<c t='s'><v>0</v></c>", "<c t='b'><v>1</v></c>",
                 "<c t='e'><v>#N/A</v></c>", "<c t='str'><f>A1</f><v>&lt;4</v></c>",
                 "<c><f>1+1</f><v>2</v></c>", "<c><f>1+2</f></c>", "<x:c><x:v>7</x:v></x:c>"});
  const std::string strings = "<si><r><t>a</t></r><r><t> </t></r><r><t>b</t></r><rPh><t>c</t></rPh></si>";
  CHECK(read_as(workbook_of({sheet, "", strings})) == "x|0.0015|a b|TRUE||<4|2|=1+2|7");
}

TEST_CASE("stored numbers say nothing of the decimal mark of text") {
  CHECK(read_as(workbook_of({column_of({"<c><v>1.234</v></c>", text_cell("2,5")})})) == "x|1.234|2.5");
  CHECK(mentions(fault_in(workbook_of({column_of({"<c><v>1.5</v></c>", text_cell("1,234")})})), "--decimal"));
}

TEST_CASE("dates in both of Excel's calendars") {
  WorkbookParts parts{
      column_of({"<c s='1'><v>43861</v></c>", "<c s='2'><v>43861.75</v></c>", "<c s='3'><v>4</v></c>"})};
  parts.styles =
      R"(<numFmts><numFmt numFmtId="164" formatCode="d/m/yy h:mm"/><numFmt numFmtId="165" formatCode='[Red]0 "days"'/></numFmts>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>)";
  CHECK(read_as(workbook_of(parts)) == "x|2020-01-31|2020-01-31 18:00:00|4");
  parts.workbook += "<workbookPr date1904='1'/>";
  CHECK(read_as(workbook_of(parts)) == "x|2024-02-01|2024-02-01 18:00:00|4");
}

TEST_CASE("a merged cell holds for all its rows") {
  const std::string sheet = sheet_of({text_cell("g") + text_cell("x"), text_cell("case") + "<c><v>1</v></c>",
                                      "<c r='B3'><v>2</v></c>", "<c r='B4'><v>3</v></c>"});
  CHECK(read_as(workbook_of({sheet + "<mergeCells><mergeCell ref='A2:A3'/></mergeCells>"})) ==
        "g,x|case,1|case,2|,3");
}

TEST_CASE("of several sheets with data, the user chooses") {
  const std::string twins = workbook_of({column_of({"<c><v>1</v></c>"}), column_of({"<c><v>2</v></c>"})});
  CHECK(mentions(fault_in(twins), "'One', 'Two'. Name one with --sheet"));
  CHECK(read_as(twins, with(&ReadOptions::sheet, "two")) == "x|2");
  CHECK(read_as(twins, with(&ReadOptions::sheet, "1")) == "x|1");
  CHECK(mentions(fault_in(twins, with(&ReadOptions::sheet, "Twu")), "Did you mean 'Two'?"));
  const std::string different =
      workbook_of({column_of({"<c><v>1</v></c>"}), sheet_of({text_cell("y"), "<c><v>2</v></c>"})});
  CHECK(table_of(different, {}, {{"y"}}).source == "t.csv, sheet 'Two'");
}

TEST_CASE("damaged and oversized workbooks") {
  CHECK(mentions(fault_in(zip_of({{"a.txt", "b"}})), "not an xlsx workbook"));
  CHECK(mentions(fault_in(workbook_of({"<sheetData>"})), "damaged"));
  CHECK(mentions(fault_in(workbook_of({column_of({"<c t='s'><v>9</v></c>"})})), "text that is not there"));
  CHECK(mentions(fault_in(workbook_of({"<sheetData><row r='99999999999'/></sheetData>"})), "limit"));
  std::string bytes = workbook_of({column_of({"<c><v>1234</v></c>"})});
  std::string altered = bytes;
  altered[altered.find("1234")] = '9';
  CHECK(mentions(fault_in(altered), "CRC"));
  // The unpacked size ends 18 bytes before the name, in the archive's directory.
  bytes[bytes.rfind("xl/one.xml") - 19] = 0x7F;
  CHECK(mentions(fault_in(bytes), "unpacks to more than the limit"));
}
