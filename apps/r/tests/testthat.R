testthat::test_check("rocsmith")
