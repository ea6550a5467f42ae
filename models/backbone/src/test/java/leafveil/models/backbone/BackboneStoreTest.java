package leafveil.models.backbone;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import leafveil.io.Progress;
import leafveil.io.Sha256;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a hub of its own, on loopback. */
class BackboneStoreTest {
    private static final byte[] FILE = "the weights".getBytes(UTF_8);

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final HttpServer hub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String address = "http://127.0.0.1:" + hub.getAddress().getPort() + "/mirror/";

    @TempDir
    Path folder;

    BackboneStoreTest() throws IOException {
        hub.createContext("/", exchange -> {
            try (exchange) {
                asked.add(exchange.getRequestURI().getPath());
                exchange.sendResponseHeaders(200, FILE.length);
                exchange.getResponseBody().write(FILE);
            }
        });
        hub.start();
    }

    @AfterEach
    void stop() {
        hub.stop(0);
    }

    @Test
    void onlyTheFileWithThePinnedHashPasses() throws IOException {
        Path target = folder.resolve("file");
        new PinnedFile("a", FILE.length, HexFormat.of().formatHex(Sha256.of(FILE)))
                .download(address, target, Progress.NONE);

        assertThat(target).hasBinaryContent(FILE);
        assertThatIOException()
                .isThrownBy(() -> new PinnedFile("a", FILE.length, "00").download(address, target, Progress.NONE))
                .withMessageContaining("SHA-256");
    }

    @Test
    void aBrokenDownloadIsNeitherUsedNorKept() {
        var store = new BackboneStore(folder, null, address);

        assertThatIOException().isThrownBy(() -> store.fetch(Progress.NONE)).withMessageContaining("has 11 bytes");

        assertThat(asked)
                .singleElement()
                .asString()
                .matches("/mirror/facebook/dinov2-base/resolve/[0-9a-f]{40}/model.safetensors");
        assertThat(folder.toFile().list()).containsExactly("lock");
    }

    @Test
    void loadingNeverDownloadsAndRefusesADamagedGraph() throws IOException {
        var store = new BackboneStore(folder, null, address);
        assertThatIOException().isThrownBy(() -> Backbone.load(store)).withMessageContaining("not been downloaded");

        Files.write(store.graph(), FILE);
        assertThatIOException().isThrownBy(() -> Backbone.load(store)).withMessageContaining("damaged");
        assertThat(asked).isEmpty();
    }

    @Test
    void aFolderThatTheUserNamesIsCheckedInPlaceOfTheHub() throws IOException {
        var store = new BackboneStore(folder.resolve("cache"), folder, address);
        assertThatIOException().isThrownBy(() -> store.fetch(Progress.NONE)).withMessageContaining("are not at");

        Files.write(folder.resolve("model.safetensors"), FILE);
        assertThatIOException().isThrownBy(() -> store.fetch(Progress.NONE)).withMessageContaining("346,345,912");
        assertThat(asked).isEmpty();
    }
}
