#pragma once

#include "core/model/model.h"

#include <array>

namespace coppice {

enum class ExportFormat : std::uint8_t { Text, Dot, Sql, Python, C, Pmml };

struct ExportKind {
    ExportFormat format;
    std::string_view name; ///< On the command line.
    std::string_view title;
    std::string_view suffix;
};

inline constexpr std::array<ExportKind, 6> exportKinds{
    {{ExportFormat::Sql, "sql", "SQL query", "sql"},
     {ExportFormat::Python, "python", "Python module", "py"},
     {ExportFormat::C, "c", "C source", "c"},
     {ExportFormat::Pmml, "pmml", "PMML 4.4", "pmml"},
     {ExportFormat::Dot, "dot", "Graphviz graph", "dot"},
     {ExportFormat::Text, "text", "Text", "txt"}}};

/// The model, with its filters, in a form that predicts just what it does. Throws an Error that says why if
/// the format cannot express it. `table` is the one that SQL reads from.
std::string exported(const Model &model, ExportFormat format, const std::string &table = "data");

// Its parts.
std::string dotOf(const Model &model);
std::string sqlOf(const Model &model, const std::string &table);
std::string pmmlOf(const Model &model);
std::string pythonOf(const Model &model);
std::string cOf(const Model &model);

} // namespace coppice
