#include <map>
#include <string_view>

#include "commands.hpp"

namespace rocsmith::cli {

std::string examples_of(const std::string& command) {
  const std::map<std::string_view, std::string_view> examples{{"roc", R"(
  rocsmith roc study.csv --outcome status --lower albumin
  rocsmith roc study.csv --outcome status --markers CA125 --fpf 0.05 --assure 0.95 --prevalence 0.01)"},
                                                              {"fit", R"(
  rocsmith fit study.csv --outcome status --fpf 0.1 --output model.json --report panel.html
  rocsmith fit study.csv --outcome group --case cancer --markers CA125,HE4 --objective auc)"},
                                                              {"compare", R"(
  rocsmith compare study.csv --outcome status --fpf 0.1 --report study.html --figures figures
  rocsmith compare study.csv --outcome status --methods logistic,auc:sequential,lasso,forest --repeats 5
  rocsmith compare study.csv --outcome status --methods auto --max-markers 4 --keep age)"},
                                                              {"screen", R"(
  rocsmith screen study.csv --outcome status --top 10
  rocsmith screen study.csv --outcome status --objective tpf,auc --cross-validate
  rocsmith screen study.csv --outcome status --size 3 --shard 1/8 --format json > part1.json
  rocsmith screen study.csv --outcome status --size 3 --merge part*.json)"},
                                                              {"predict", R"(
  rocsmith predict model.json new.csv --id sample --format csv > calls.csv)"},
                                                              {"evaluate", R"(
  rocsmith evaluate model.json validation.csv --outcome status --against CA125 --against-cutoff 35)"},
                                                              {"export", R"(
  rocsmith export model.json --to r > panel.R
  rocsmith export model.json --to sql --table results > panel.sql
  rocsmith export model.json --to excel --digits 3 > panel.csv)"},
                                                              {"repeated", R"(
  rocsmith repeated visits.csv --outcome status --subject id --visit date --markers glucose
  rocsmith repeated visits.csv --outcome status --subject id --visit day --markers bili,albumin --lower albumin
  rocsmith repeated visits.csv --outcome status --subject id --visit day --markers bili --group arm --pair match)"},
                                                              {"plan", R"(
  rocsmith plan --within 0.5 --between 0.5 --incidence 0.3
  rocsmith plan --design paired --within 0.7 --between 0.4 --incidence 0.2 --auc 0.8,0.7 --subjects 300)"},
                                                              {"prognosis", R"(
  rocsmith prognosis cohort.csv --time months --event relapsed --markers glucose --cutoff 114
  rocsmith prognosis visits.csv --time futime --event died --subject id --visit day --model model.json)"},
                                                              {"inspect", R"(
  rocsmith inspect study.xlsx
  rocsmith inspect export.csv --outcome group --case cancer --below-limit ND)"}};
  return "Examples:" + std::string(examples.at(command));
}

}  // namespace rocsmith::cli
