package leafveil.models.spec.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import leafveil.models.spec.Urgency;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "folder,label,note\n0,late blight,\"Dark, wet patches.\"\n1,healthy,\n",
                "\uFEFFFolder;Label;Note\r\n00; late blight ;Dark, wet patches.\r\n\r\n01;healthy\r\n;;\r\n",
                "# Exported: 2027-01-05\nsep=;\n\nfolder;label;note\n0;late blight;Dark, wet patches.\n1;healthy",
                "```csv\nfolder,label,note\n0,late blight,\"Dark, wet patches.\"\n1,healthy,\n```",
                "note,label,count,folder\n\"Dark, wet patches.\",late blight,9,0\n,healthy,8,1",
                "output\tlabel\tnote\n1\thealthy\n0\tlate\u00A0blight\tDark, wet patches."
            })
    void aTableAsSpreadsheetsSaveIt(String text) throws IOException {
        Labels labels = read(text);

        assertThat(labels.of("0")).isEqualTo("late blight");
        assertThat(labels.inOrder()).containsExactly("late blight", "healthy");
        assertThat(labels.notesOn(labels.inOrder())).isEqualTo(Map.of("late blight", "Dark, wet patches."));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "late blight\nhealthy\n",
                "Label\nlate blight\nhealthy",
                "1 healthy\r\n0 late blight",
                "0,late blight\n1,healthy",
                "[\"late blight\", \"healthy\"]",
                "['late blight', 'healthy']",
                "{\"healthy\": 1, \"late blight\": 0}",
                "{\"size\": 224, \"id2label\": {\"1\": \"healthy\", \"0\": \"late blight\"}}"
            })
    void aListWithOrWithoutNumbers(String text) throws IOException {
        assertThat(read(text).inOrder()).containsExactly("late blight", "healthy");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Pepper,_bell___Bacterial_spot\nPepper,_bell___healthy",
                "Pepper, bell spot\nPepper, bell healthy",
                "Pepper, bell\nPotato"
            })
    void aNameMayHoldAComma(String text) throws IOException {
        assertThat(read(text).inOrder()).isEqualTo(text.lines().toList());
    }

    @Test
    void aTitleAboveAListStopsTheRun() throws IOException {
        Labels labels = read("Potato classes\nearly\nhealthy\nlate");
        List<String> used = List.of(labels.of("0"), labels.of("1"), labels.of("2"));

        assertThatThrownBy(() -> labels.requireAllAmong(used)).hasMessageContainingAll("'late'", "'Potato classes'");
    }

    @Test
    void theFileOrElseTheNameSaysWhichClassesAreHealthy() throws IOException {
        List<String> classes = List.of(
                "Tomato___healthy",
                "Normal",
                "ok",
                "unhealthy",
                "not_healthy",
                "leaf_not_healthy",
                "non-healthy",
                "abnormal");

        assertThat(Labels.NONE.healthyAmong(classes)).containsOnly("Tomato___healthy", "Normal");
        assertThat(read("folder,label,healthy\n0,ok,Yes\n1,Normal,").healthyAmong(classes))
                .containsOnly("ok");
    }

    @Test
    void nothingIsGuessed() {
        assertThatThrownBy(() -> read("first,rust\nsecond,mold")).hasMessageContaining("several columns");
        assertThatThrownBy(() -> read("0,rust,Orange.\n1,mold")).hasMessageContaining("several columns");
        assertThatThrownBy(() -> read("[\"rust\", [1]]")).hasMessageContaining("not JSON with");
        assertThatThrownBy(() -> Labels.NONE.of("7")).hasMessageContaining("--labels");
        assertThatThrownBy(() -> read("0,a\n1,b").of("7")).hasMessageContaining("no label for the folder '7'");
        assertThatThrownBy(() -> read("folder,label\n1,\n")).hasMessageContaining("no label for '1'");
        assertThatThrownBy(() -> read("1,a\n01,b")).hasMessageContaining("two lines");
        assertThatThrownBy(() -> read("1,a\n2,b").inOrder()).hasMessageContaining("from 0 to 1");
    }

    private Labels read(String text) throws IOException {
        return Labels.read(Files.writeString(folder.resolve("labels"), text));
    }

    @Test
    void anUrgencyIsKeptForAilmentsAlone() throws IOException {
        Labels labels = read("folder,label,urgency\n0,late blight, High \n1,healthy,low\n2,mould,\n");

        assertThat(labels.urgencyOf(labels.inOrder())).isEqualTo(Map.of("late blight", Urgency.HIGH));
        assertThatThrownBy(() -> read("folder,label,urgency\n0,rust,soon\n"))
                .hasMessageContaining("must say low, medium, high or nothing under urgency for '0'");
    }
}
