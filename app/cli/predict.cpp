#include "app/cli/commands.h"
#include "app/common/samples.h"
#include "core/io/model_file.h"

namespace coppice {

void runPredict(const Request &request, Console &console)
{
    const Model model = loadModel(request.modelFile);
    const auto write = [&](std::string_view text) { console.out() << text; };
    try {
        console.tell(writePredictions(model, locate(request.data), request.reading, request.predictionColumns,
                                      write, console.task("Predicting")));
    } catch (const ReadError &error) {
        // The model settles each column's type.
        std::vector<Remedy> remedies = error.remedies();
        std::erase_if(remedies, [](const Remedy &remedy) {
            ReadOptions options;
            remedy.apply(options);
            return !options.types.empty();
        });
        throw ReadError(error.what(), std::move(remedies));
    }
}

} // namespace coppice
