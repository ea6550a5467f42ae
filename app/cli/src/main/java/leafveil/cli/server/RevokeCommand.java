package leafveil.cli.server;

import java.io.IOException;
import java.util.concurrent.Callable;
import leafveil.server.company.DataFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "revoke", description = "Shut an account out at once: close its connections, and drop its tickets.")
public final class RevokeCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    DataOptions data;

    @Parameters(paramLabel = "NAME", description = "The account.")
    String name;

    @Override
    public Integer call() throws IOException {
        try {
            return revoke();
        } catch (IOException e) {
            if (!DataFolder.existing(data.folder).freeReserve()) {
                throw e;
            }
            return revoke();
        }
    }

    private int revoke() throws IOException {
        return data.withAccounts(accounts -> {
            accounts.revoke(name);
            command.commandLine().getOut().println("Revoked " + name + ".");
        });
    }
}
