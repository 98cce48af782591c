coppice_layer(support support PRIVATELY fmt::fmt TBB::tbb)
coppice_layer(options options USES coppice_support PRIVATELY fmt::fmt)
coppice_layer(data data USES coppice_support PRIVATELY fmt::fmt)
coppice_layer(model model USES coppice_data PRIVATELY fmt::fmt)
coppice_layer(split split USES coppice_model PRIVATELY fmt::fmt)
coppice_layer(steps steps USES coppice_model)
coppice_layer(learners learners USES coppice_options coppice_split coppice_steps PRIVATELY Boost::headers fmt::fmt TBB::tbb)
coppice_layer(evaluation evaluation USES coppice_learners PRIVATELY fmt::fmt TBB::tbb)
coppice_layer(export export USES coppice_evaluation PRIVATELY fmt::fmt)
coppice_layer(io io USES coppice_evaluation
              PRIVATELY FastFloat::fast_float fmt::fmt nlohmann_json::nlohmann_json Qt6::Core tsl::robin_map)

# What another program links to.
add_library(coppice_core INTERFACE)
target_link_libraries(coppice_core INTERFACE coppice_export coppice_io)
target_compile_features(coppice_core INTERFACE cxx_std_20)
add_library(Coppice::core ALIAS coppice_core)
