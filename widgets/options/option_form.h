#pragma once

#include "core/options/settings.h"

#include <QWidget>

class QFormLayout;

namespace coppice {

/// A field for each option of a declaration, with its help. Options that do not apply are greyed.
class OptionForm : public QWidget {
    Q_OBJECT

public:
    explicit OptionForm(Settings settings, QWidget *parent = nullptr);

    const Settings &settings() const { return m_settings; }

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
    void set(const Option &option, const OptionValue &value);
    void enableFields();

    Settings m_settings;
    std::vector<Field> m_fields;
};

/// A form whose fields stand at the right edge, as they do throughout the side panel.
QFormLayout *makeCompactForm(QWidget *owner);

} // namespace coppice
