grouping_options <- c("subject", "pair", "visit", "group", "fold_column", "site", "adjust", "id", "count")

# The columns that `.` stands for, and a note of those left out. The library's rules for identifiers, design, dates
# and text hold, but factors and logicals are markers.
dot_columns <- function(columns, formula, options) {
  taken <- c(all.vars(formula[[2L]]), options[["outcome"]])
  grouping <- tolower(names(columns)) %in% tolower(unlist(options[grouping_options]))
  candidates <- columns[!names(columns) %in% taken & !grouping]
  if (anyDuplicated(names(candidates)) > 0L) {
    refuse("the data has more than one column called ", quoted(names(candidates)[anyDuplicated(names(candidates))]))
  }
  kinds <- kinds_of(candidates)
  has_levels <- kinds == "levels"
  levels <- vapply(candidates[has_levels], function(x) length(unique(x[!is.na(x)])), 0L)
  # With so many levels it holds names or measurements, which the library tells apart.
  is_text <- 2L * levels > lengths(candidates[has_levels]) & levels > 2L
  as_codes <- names(levels)[!is_text]
  candidates[as_codes] <- lapply(candidates[as_codes], as.integer)

  roles <- ifelse(vapply(candidates, function(x) is.matrix(x) && is.numeric(x), NA), "marker", "not a vector")
  facts <- inspect_columns(c(columns[options[["outcome"]]], candidates),
                           options[names(options) %in% c("outcome", "case", "control", code_options)])
  roles[kinds != "other"] <- vapply(facts[-1L], `[[`, "", "role")
  roles[names(levels)[levels == 1L]] <- "one level"

  in_doubt <- setdiff(names(roles)[roles == "identifier or marker"], all.vars(formula[[3L]]))
  if (length(in_doubt) > 0L) {
    refuse(quoted(in_doubt), " could be an identifier or a marker: add it to the formula, or subtract it")
  }
  chosen <- names(roles)[roles == "marker"]
  left_out <- roles[roles != "marker" & !names(roles) %in% all.vars(formula[[3L]])]
  groups <- vapply(split(names(left_out), left_out), quoted, "")
  list(
    names = chosen,
    as_text = intersect(chosen, names(levels)[is_text]),
    notes = if (length(groups) > 0L) {
      paste0("Not taken as markers: ", paste0(groups, " (", names(groups), ")", collapse = "; "),
             ". Naming them in the formula overrides this.")
    }
  )
}
