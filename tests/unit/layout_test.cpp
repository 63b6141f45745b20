#include "reading.hpp"

using namespace rocsmith;
using namespace rocsmith::testing;

namespace {

const std::string header = "id,status,a,b\n";
const std::string body = "p1,case,1.5,2\np2,control,3,4\np3,case,5,\np4,control,7,8\n";
const std::string clean = "id,status,a,b|p1,case,1.5,2|p2,control,3,4|p3,case,5,|p4,control,7,8";

/// With and without the help of a wanted name.
void check_is_clean(const std::string& text, const ReadOptions& options = {}) {
  CAPTURE(text);
  CHECK(read_as(text, options) == clean);
  CHECK(read_as(text, options, {{"Status"}}) == clean);
}

}  // namespace

TEST_CASE("titles") {
  for (const char* title :
       {"Table S1\n", "Table S1,,,\n,,,\n", "Markers, by group, in 2020\n", "# Plate: 3\n# By: lab\n",
        "Plate,3\nDate,2020-01-02\n\n", "sep=,\n", "status\n", "Who,,Markers,\n"})
    check_is_clean(std::string(title).append(header).append(body));
  const Table table = table_of("Title\n\n" + header + body);
  CHECK(table.header_rows == std::vector<std::uint32_t>{3});
  CHECK(table.where(1, 2) == "t.csv, row 5, column 'a'");
  CHECK(read_as("w,x,y,z\n1,2,3,4\n" + header + body, with(&ReadOptions::header_row, 3U)) == clean);
}

TEST_CASE("footnotes and totals") {
  for (const char* foot : {"* Measured twice\n", "\nConfidential,,,\n", "Note: a, b, c, d and e, in ng/mL\n",
                           "The limits of detection were 0.5, 2\n", "Total,,16.5,14\n",
                           "Mean,case,3.25,2\nSD,case,2,1\nMean,control,5,6\nSD,control,1,2\n",
                           "Min,,1.5,2\nMax,,7,8\n", ",,,\n,,,\n"})
    check_is_clean(std::string(header).append(body).append(foot));
}

TEST_CASE("a group's mean among the samples is an error") {
  CHECK(mentions(refusal([] { dataset_of(header + body + "Mean,case,3,2\np5,control,1,2\n"); }),
                 "row 6, column 'id'"));
}

TEST_CASE("a last sample is not taken for a footnote") {
  for (const char* last : {"p5,,,\n", "Patient number 5,case,NA,NA\n", "Max,case,1,2\n", "SD,case,1,2\n",
                           "p5,other,QNS,QNS\n"}) {
    CAPTURE(last);
    CHECK(table_of(header + body + last).rows() == 5);
  }
  CHECK(mentions(fault_in("x\n1\n2\nhigh\n"), "row 4"));
}

TEST_CASE("empty rows and columns") {
  check_is_clean(
      "\n,id,status,,a,b,\n,p1,case,,1.5,2,\n,,,,,,\n,p2,control,,3,4,\n "
      "\n,p3,case,,5,,\n,p4,control,,7,8,\n");
}

TEST_CASE("a second header row") {
  for (const char* units : {",,ng/mL,U/L\n", ",,MFI,MFI\n", "text,text,%,-\n", ",,-,-\n",
                            "Patient,Group,First marker,Second marker\n"})
    check_is_clean(std::string(header).append(units).append(body));
  check_is_clean("id,status,Markers,\n,,a,b\n" + body);
  check_is_clean("id,status,Markers,\n,,a,b\n,,ng/mL,U/L\n" + body);
}

TEST_CASE("a second header row tells equal names apart") {
  const std::string rows = "1,1,2,3,4\n0,5,6,7,8\n";
  const Strings expected{"a pre", "a post", "b pre", "b post"};
  CHECK(dataset_of("status,a,a,b,b\n,pre,post,pre,post\n" + rows).sample.names() == expected);
  CHECK(dataset_of("status,a,,b,\n,pre,post,pre,post\n" + rows).sample.names() == expected);
  CHECK(dataset_of(",a,,b,\nstatus,pre,post,pre,post\n" + rows).sample.names() == expected);
  const Table table = table_of("status,a,a,b,c\n,pre,post,g/L,U/L\n" + rows);
  CHECK(table.find("B g/L") == 3);
  CHECK(mentions(refusal([&] { return table.find("a"); }), "Write 'a pre' or 'a post'"));
}

TEST_CASE("a first sample is not taken for units") {
  CHECK(table_of(header + "p0,case,QNS,lost\n" + body).rows() == 5);
  CHECK(table_of(header + "p0,,NA,NA\n" + body).rows() == 5);
  CHECK(table_of("id,x,y\np1,QNS,ND\np2,3,4\n").rows() == 2);
  CHECK(mentions(fault_in("id,x\np1,high\np2,3\n"), "row 2"));
}

TEST_CASE("R's row names") {
  for (const char* text : {"\"\",\"status\",\"x\"\n\"1\",1,5\n\"2\",0,3\n",
                           "\"status\",\"x\"\n\"1\",1,5\n\"2\",0,3\n", "status\tx\n1\t1\t5\n2\t0\t3\n"}) {
    const Dataset data = dataset_of(text);
    CHECK(data.sample.names() == Strings{"x"});
    CHECK(data.sample.markers()(0, 0) == 5);
  }
}

TEST_CASE("samples in columns") {
  const ReadOptions transpose = with(&ReadOptions::transpose, true);
  const std::string text = "id,p1,p2,p3,p4\nstatus,case,control,case,control\na,1.5,3,5,7\nb,2,4,,8\n";
  check_is_clean(text, transpose);
  check_is_clean("Table S1\n" + text + "\nNote: none, so far\n", transpose);
  CHECK(mentions(refusal([&] { dataset_of(text); }), "--transpose"));
  CHECK(mentions(fault_in(text + "c,1,2,x,4\n", transpose), "column 4, row 'c'"));
  CHECK(mentions(fault_in(text + "c,1,2,3,4,5\n", transpose), "row 5, column 6"));
  CHECK(read_as("p1\tp2\na\t1\t2\nb\t3\t4\n", transpose) == "column 1,a,b|p1,1,3|p2,2,4");
}

TEST_CASE("a subject's id on its first row only") {
  const WantedColumns wanted{.subject = "id", .per_subject = {"status"}};
  CHECK(read_as("id,status,x\nA,1,1\n,,2\nB,0,3\n,,4\n", {}, wanted) ==
        "id,status,x|A,1,1|A,1,2|B,0,3|B,0,4");
  CHECK(read_as("id,status,x\nA,1,1\n,,2\nB,0,3\n,1,4\n", {}, wanted) ==
        "id,status,x|A,1,1|A,,2|B,0,3|B,1,4");
  // Here the ids are written out, so the empty one is lost and not implied.
  CHECK(read_as("id,status,x\nA,1,1\nA,1,2\n,0,3\nB,0,4\n", {}, wanted) ==
        "id,status,x|A,1,1|A,1,2|,0,3|B,0,4");
}

TEST_CASE("names are found in any letter case and form, and near ones are suggested") {
  const Table table = table_of("IL\u00A06 ,\u00C9tat,ca,CA\n1,2,3,4\n");
  CHECK(table.find("il 6") == 0);
  CHECK(table.find("e\u0301TAT") == 1);
  CHECK(table.find("CA") == 3);
  CHECK(mentions(refusal([&] { return table.find("Ca"); }), "columns 3 and 4"));
  CHECK(mentions(refusal([&] { return table.find("IL6"); }), "Did you mean 'IL 6'?"));
}
