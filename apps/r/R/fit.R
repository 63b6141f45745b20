# Making a report takes about as long as a small fit, and simulations seldom read one. So a fit makes its report when it
# is first read or saved, and only acts as the list that other results are. The trigger is saved before the state is.
deferred_fit <- function(state) list(.trigger = .Call(c_make_trigger, report_of, state))

as.list.rocsmith_fit <- function(x, ...) {
  values <- values_of(state_of(x))
  assigned <- unclass(x)[-1L]
  values[names(assigned)] <- assigned
  values
}

`$.rocsmith_fit` <- function(x, name) as.list(x)[[name]]

`[[.rocsmith_fit` <- function(x, i, ...) as.list(x)[[i, ...]]

`[.rocsmith_fit` <- function(x, i) as.list(x)[i]

names.rocsmith_fit <- function(x) names(as.list(x))

length.rocsmith_fit <- function(x) length(as.list(x))

str.rocsmith_fit <- function(object, ...) str(as.list(object), ...)
