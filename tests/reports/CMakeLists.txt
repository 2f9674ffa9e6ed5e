find_program(CHIPIFY_CHROMIUM NAMES chromium chromium-browser google-chrome)
find_program(CHIPIFY_CHROMEDRIVER chromedriver)
find_program(CHIPIFY_FIREFOX NAMES firefox-esr firefox)
find_program(CHIPIFY_CMARK_GFM cmark-gfm)

set(unittest ${Python3_EXECUTABLE} -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p)

foreach(part IN ITEMS json sarif files verdict)
  chipify_test(reports.${part} ${unittest} test_${part}.py)
endforeach()

chipify_test_with("${CHIPIFY_CMARK_GFM}" "cmark-gfm" reports.markdown
  ${CMAKE_COMMAND} -E env CMARK_GFM=${CHIPIFY_CMARK_GFM} ${unittest} test_markdown.py)

set(has_chromium FALSE)
if(CHIPIFY_CHROMIUM AND CHIPIFY_CHROMEDRIVER)
  set(has_chromium TRUE)
endif()
set(page_tests CC=${CMAKE_C_COMPILER} ${unittest} test_page*.py)
chipify_test_with(${has_chromium} "chromium and chromedriver" reports.page.chromium
  ${CMAKE_COMMAND} -E env CHROMIUM=${CHIPIFY_CHROMIUM} CHROMEDRIVER=${CHIPIFY_CHROMEDRIVER} ${page_tests})
chipify_test_with("${CHIPIFY_FIREFOX}" "Firefox" reports.page.firefox
  ${CMAKE_COMMAND} -E env FIREFOX=${CHIPIFY_FIREFOX} ${page_tests})
set_tests_properties(reports.page.chromium reports.page.firefox PROPERTIES LABELS browser)
