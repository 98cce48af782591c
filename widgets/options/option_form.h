#pragma once

#include "core/options/settings.h"

#include <QWidget>

class QFormLayout;

namespace coppice {

/// What some options choose among.
struct TableNames {
    QStringList columns;
    QStringList classes;
};

/// A field for each option of a declaration, with its help. Options that do not apply are greyed.
class OptionForm : public QWidget {
    Q_OBJECT

public:
    explicit OptionForm(Settings settings, TableNames names = {}, QWidget *parent = nullptr);

    const Settings &settings() const { return m_settings; }

    void setNames(const TableNames &names);

signals:
    void changed();

    /// The help for the field with the focus; empty when it leaves.
    void helpOffered(const QString &help);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Field {
        const Option *option;
        QWidget *editor;
        QWidget *label;
    };

    void addField(const Option &option, QFormLayout *layout);
    QWidget *makeEditor(const Option &option);
    QWidget *makeColumnsEditor(const Option &option);
    QWidget *makePhraseEditor(const Option &option, const Phrase &phrase);
    void offerChoices();
    void showInnerForm(const Option &option, const Settings &inner);
    void set(const Option &option, const OptionValue &value);
    void enableFields();

    Settings m_settings;
    TableNames m_names;
    OptionForm *m_innerForm = nullptr; ///< For the learner that this one runs.
    std::vector<Field> m_fields;
};

/// A form for the narrow side panel, and a field in it that takes what room there is.
QFormLayout *makeCompactForm(QWidget *owner);
void addCompactRow(QFormLayout *form, const QString &label, QWidget *field);

} // namespace coppice
