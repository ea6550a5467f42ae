package leafveil.inference;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.SocketChannel;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;

/** A loopback socket with a server's thread at its far end. */
final class Parties implements AutoCloseable {
    /** What the server does. */
    interface Role {
        void play(Channel channel) throws IOException;
    }

    final Socket clientSocket;
    final Socket serverSocket;
    final CompletableFuture<IOException> serverFailure = new CompletableFuture<>();

    Parties(Role server) throws IOException {
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            clientSocket = new Socket(listener.getInetAddress(), listener.getLocalPort());
            serverSocket = listener.accept();
        }
        clientSocket.setSoTimeout(60_000);
        Thread.ofPlatform().daemon().start(() -> {
            try (serverSocket) {
                server.play(new SocketChannel(serverSocket, () -> {}));
            } catch (IOException e) {
                serverFailure.complete(e);
            }
        });
    }

    static Parties serving(Model model) throws IOException {
        return serving(model, Release.EXPLAIN);
    }

    static Parties serving(Model model, Release release) throws IOException {
        return serving(new ServedModel(model, release), TicketStore.NONE, UnaryOperator.identity());
    }

    static Parties serving(ServedModel served, TicketStore tickets, UnaryOperator<Channel> wrapper) throws IOException {

        return new Parties(channel -> {
            Channel wrapped = wrapper.apply(channel);
            var server = new DelphiServer(wrapped, served, tickets);
            while (true) {
                try {
                    server.serve(Request.receive(wrapped));
                } catch (ServerException refusal) {
                    Request.refuse(wrapped, refusal.trouble());
                }
            }
        });
    }

    Channel channel() throws IOException {
        return new SocketChannel(clientSocket, () -> {});
    }

    @Override
    public void close() throws IOException {
        clientSocket.close();
        serverSocket.close();
    }
}
