#include "app/cli/commands.h"
#include "app/common/samples.h"
#include "core/io/model_file.h"

namespace coppice {

void runPredict(const Request &request, Console &console)
{
    const Model model = loadModel(request.modelFile);
    const auto write = [&](std::string_view text) { console.out() << text; };
    console.tell(writePredictions(model, locate(request.data), request.reading, request.predictionColumns,
                                  write, console.task("Predicting")));
}

} // namespace coppice
