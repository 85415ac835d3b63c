# For systems that have no package of it, such as macOS. Its own CMakeLists.txt would put it into our packages.
include(FetchContent)
FetchContent_Declare(rapidcheck
    GIT_REPOSITORY https://github.com/emil-e/rapidcheck.git
    GIT_TAG ff6af6fc683159deb51c543b065eba14dfcf329b
    GIT_SUBMODULES ""
    SOURCE_SUBDIR none)
FetchContent_MakeAvailable(rapidcheck)

file(GLOB_RECURSE sources "${rapidcheck_SOURCE_DIR}/src/*.cpp")
add_library(rapidcheck STATIC ${sources})
set_target_properties(rapidcheck PROPERTIES COMPILE_WARNING_AS_ERROR OFF CXX_STANDARD 17)
target_include_directories(rapidcheck SYSTEM PUBLIC "${rapidcheck_SOURCE_DIR}/include")
target_compile_options(rapidcheck PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w>)
