#pragma once

#include "app/cli/console.h"
#include "app/cli/request.h"

namespace coppice {

void runDescribe(const Request &request, Console &console);
void runTrain(const Request &request, Console &console);
void runEvaluate(const Request &request, Console &console);
void runAssociate(const Request &request, Console &console);
void runSteps(const Request &request, Console &console);
void runPredict(const Request &request, Console &console);
void runExport(const Request &request, Console &console);
void runExperiment(const Request &request, Console &console);
void runConvert(const Request &request, Console &console);
void runLearners(const Request &request, Console &console);
void runFilters(const Request &request, Console &console);
void runReference(const Request &request, Console &console);

} // namespace coppice
