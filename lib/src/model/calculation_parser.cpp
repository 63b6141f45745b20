#include <fmt/format.h>

#include <boost/spirit/home/x3.hpp>

#include "core/parse_whole.hpp"
#include "model/calculation.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

namespace x3 = boost::spirit::x3;
using Step = Calculation::Step;
using Kind = Step::Kind;

/// Of brackets, functions and operators that are open at once.
constexpr std::size_t deepest_nesting = 60;
constexpr std::size_t most_steps = 20'000;

/// Collects the steps as the parser meets them.
class Builder {
 public:
  Builder(const std::string& text, std::string_view source) : text_(text), source_(source) {}

  [[noreturn]] void refuse(const char* place, const std::string& why) const {
    const std::string_view before(text_.data(), place);
    const std::string_view after = std::string_view(text_).substr(before.size());
    const auto characters =
        std::ranges::count_if(before, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; });
    throw InputError(fmt::format("{}, at character {} ({}): {}", source_, characters + 1,
                                 after.empty() ? "its end" : in_quotes(after), why));
  }

  void add_number(std::string_view typed) {
    const std::optional<double> number = parse_whole<double>(typed);
    if (!number || *number > largest_marker_value) refuse(typed.data(), "that number is out of range");
    add({Kind::number, *number}, typed);
  }
  void add_column(std::string_view typed) { add({Kind::column, 0, unquoted(typed)}, typed); }
  /// It has no column until it is compared with one.
  void add_label(std::string_view typed) {
    add({Kind::has_label, 0, "", unquoted(typed)}, typed);
    loose_labels_.push_back(typed.data());
  }
  void set_name(std::string_view typed) { current_.given_name = unquoted(typed); }

  /// A bracket, a function or an operator, whose arguments are still to come.
  void open(std::string_view typed) {
    if (open_.size() == deepest_nesting) refuse(typed.data(), "the brackets are nested too deeply");
    open_.push_back({typed});
  }
  void count_argument() { ++open_.back().arguments; }
  void close_bracket() { open_.pop_back(); }

  void close_operator(bool has_one_argument = false) {
    const std::string_view typed = take_open().typed;
    const std::string_view name = has_one_argument ? "negate"
                                  : typed == ":"   ? "*"
                                  : typed == "="   ? "=="
                                                   : typed;
    if ((name == "==" || name == "!=") && joins_label()) {
      if (name == "==") return;
      add({}, typed);
      return add({.kind = Kind::operation, .operation = operation_named("==")}, typed);
    }
    add({.kind = Kind::operation, .operation = operation_named(name)}, typed);
  }

  void close_function() {
    const auto [typed, arguments] = take_open();
    const std::string name = lower_case(typed);
    if (name == "factor") {
      if (arguments != 1 || current_.steps.back().kind != Kind::column)
        refuse(typed.data(), "factor takes the name of one column");
      current_.steps.back().kind = Kind::factor;
      return;
    }
    const Operation* function = operation_named(name == "ln" ? "log" : name == "ifelse" ? "if" : name);
    if (function == nullptr || function->precedence != 0)
      refuse(typed.data(),
             fmt::format("there is no function {}. {} A column's name with brackets goes in backticks.",
                         in_quotes(typed), suggest(name, function_names())));
    if (arguments != function->arguments)
      refuse(typed.data(), fmt::format("{} takes {}", name, count_of(function->arguments, "argument")));
    add({.kind = Kind::operation, .operation = function}, typed);
  }

  void finish() {
    if (!loose_labels_.empty())
      refuse(loose_labels_.front(),
             "a label in quotes can only be compared with a column, as in site == \"B\". An odd column name "
             "goes in backticks.");
    made.push_back(std::exchange(current_, {}));
  }

  std::vector<Calculation> made;

 private:
  struct Open {
    std::string_view typed;
    std::size_t arguments = 0;
  };

  static std::string unquoted(std::string_view typed) {
    const char mark = typed.front();
    if (mark != '`' && mark != '"' && mark != '\'') return std::string(typed);
    std::string text;
    for (std::size_t i = 1; i + 1 < typed.size(); i += typed[i] == mark ? 2 : 1) text += typed[i];
    return text;
  }

  Open take_open() {
    const Open last = open_.back();
    open_.pop_back();
    return last;
  }

  void add(Step step, std::string_view typed) {
    if (current_.steps.size() == most_steps) refuse(typed.data(), "the expression is too long");
    current_.steps.push_back(std::move(step));
  }

  /// Makes one step of a column and the label after it.
  bool joins_label() {
    std::vector<Step>& steps = current_.steps;
    Step& column = steps.end()[-2];
    if (steps.back().kind != Kind::has_label || !steps.back().column.empty() || column.kind != Kind::column)
      return false;
    column.kind = Kind::has_label;
    column.label = steps.back().label;
    steps.pop_back();
    loose_labels_.pop_back();
    return true;
  }

  const std::string& text_;
  std::string_view source_;
  Calculation current_;
  std::vector<Open> open_;
  std::vector<const char*> loose_labels_;
};

/// Passes the text that `parser` matches to one of the builder's functions.
template <auto Function, class Parser>
auto noting(Parser parser) {
  return x3::omit[x3::raw[parser][([](auto& context) {
    (x3::get<Builder>(context).get().*Function)({x3::_attr(context).begin(), x3::_attr(context).end()});
  })]];
}

template <auto Function, auto... Arguments>
auto then() {
  return x3::eps[([](auto& context) { (x3::get<Builder>(context).get().*Function)(Arguments...); })];
}

using x3::char_, x3::lexeme, x3::lit;

// Each rule is declared apart from its definition. One that is defined in place is compiled anew at every
// use. NOLINTBEGIN(cert-err58-cpp, misc-no-recursion): Spirit's rules are static, and brackets nest.
constexpr const char* a_value = "a number, a column or '('";
const x3::rule<class Primary> primary = a_value;
const x3::rule<class Exponent> exponent = a_value;
const x3::rule<class Power> power = a_value;
const x3::rule<class Factor> factor = a_value;
const x3::rule<class Product> product = a_value;
const x3::rule<class Sum> sum = a_value;
const x3::rule<class Comparison> comparison = a_value;
const x3::rule<class Both> both = a_value;
const x3::rule<class Whole> expression = a_value;
const x3::rule<class Name> name = "a name";
const x3::rule<class Ending> ending =
    "an operator or a comma. A name with spaces or signs, or that starts with a digit, goes in backticks";

template <class Symbol, class Operand>
auto operator_and(Symbol symbol, Operand operand) {
  return noting<&Builder::open>(symbol) > operand > then<&Builder::close_operator, false>();
}

template <class Operand>
auto with_sign(Operand operand) {
  return (noting<&Builder::open>(lit('-')) > operand > then<&Builder::close_operator, true>()) |
         (-lit('+') >> operand);
}

auto quoted_by(char mark) {
  return x3::omit[lexeme[lit(mark) > *((lit(mark) >> mark) | (char_ - mark)) > mark]];
}

const auto letter = char_('a', 'z') | char_('A', 'Z') | '_' | (char_ - char_('\x00', '\x7F'));
const auto digits = +char_('0', '9');
const auto word = x3::omit[lexeme[letter >> *(letter | digits | '.')]];
const auto number = x3::omit[lexeme[((digits >> -('.' >> -digits)) | ('.' >> digits)) >>
                                    -(char_("eE") >> -char_("+-") >> digits)]];
const auto argument = x3::eps > expression > then<&Builder::count_argument>();
const auto call = &(word >> '(') >> (noting<&Builder::open>(word) > '(' > argument % ',' > ')' >
                                     then<&Builder::close_function>());
const auto bracket = noting<&Builder::open>(lit('(')) > expression > ')' > then<&Builder::close_bracket>();

const auto name_def = word | quoted_by('`');
const auto primary_def = noting<&Builder::add_number>(number) | bracket | call |
                         noting<&Builder::add_column>(name) |
                         noting<&Builder::add_label>(quoted_by('"') | quoted_by('\''));
const auto exponent_def = with_sign(primary);
const auto power_def = primary >> -operator_and(lit('^'), exponent);
const auto factor_def = with_sign(power);
const auto product_def = factor >> *operator_and(char_("*/:"), factor);
const auto sum_def = product >> *operator_and(char_("+-"), product);
const auto comparison_def = sum >> -operator_and(lit("<=") | ">=" | "==" | "!=" | '<' | '>' | '=', sum);
const auto both_def = comparison >> *operator_and(lit('&'), comparison);
const auto expression_def = both >> *operator_and(lit('|'), both);
const auto ending_def = x3::eoi;
BOOST_SPIRIT_DEFINE(primary, exponent, power, factor, product, sum, comparison, both, expression, name,
                    ending)

const auto item = -(&(name >> ":=") >> noting<&Builder::set_name>(name) >> ":=") > expression >
                  then<&Builder::finish>();
// NOLINTEND(cert-err58-cpp, misc-no-recursion)

}  // namespace

std::vector<Calculation> parse_calculations(const std::string& text, std::string_view source) {
  Builder builder(text, source);
  const char* first = text.data();
  const auto space = char_(" \t\r\n");
  try {
    x3::phrase_parse(first, first + text.size(),
                     x3::with<Builder>(std::ref(builder))[x3::eps > item % ',' > ending], space);
  } catch (const x3::expectation_failure<const char*>& failure) {
    const std::size_t place =
        std::min(text.size(), text.find_first_not_of(" \t\r\n", failure.where() - text.data()));
    builder.refuse(&text[place], "expected " + failure.which());
  }
  return std::move(builder.made);
}

Calculation parse_calculation(const std::string& text, std::string_view source) {
  std::vector<Calculation> list = parse_calculations(text, source);
  if (list.size() > 1)
    throw InputError(fmt::format(
        "{} is one expression, but it has a comma outside any brackets. Write decimals with a point.",
        source));
  return std::move(list.front());
}

}  // namespace rocsmith
