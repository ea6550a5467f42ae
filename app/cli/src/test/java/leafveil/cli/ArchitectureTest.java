package leafveil.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameEndingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("leafveil");

    @Test
    void dependenciesPointDownFromTheApp() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("faces")
                .definedBy("leafveil.cli..", "leafveil.desktop..")
                .layer("classroom")
                .definedBy("leafveil.classroom..")
                .layer("client")
                .definedBy("leafveil.client..")
                .layer("server")
                .definedBy("leafveil.server..")
                .layer("inference")
                .definedBy("leafveil.inference..")
                .layer("crypto")
                .definedBy("leafveil.crypto..")
                .layer("models")
                .definedBy("leafveil.models..")
                .layer("images")
                .definedBy("leafveil.images..")
                .whereLayer("classroom")
                .mayOnlyAccessLayers("client", "inference", "crypto", "models", "images")
                .whereLayer("client")
                .mayOnlyAccessLayers("inference", "models", "images")
                .whereLayer("server")
                .mayOnlyAccessLayers("inference", "crypto", "models")
                .whereLayer("inference")
                .mayOnlyAccessLayers("crypto", "models")
                .whereLayer("models")
                .mayOnlyAccessLayers("images")
                .whereLayer("crypto")
                .mayNotAccessAnyLayer()
                .whereLayer("images")
                .mayNotAccessAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void onlyTrainingSeesDjl() {
        noClasses()
                .that()
                .resideOutsideOfPackage("leafveil.models.training..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("ai.djl..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheDesktopSeesJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("leafveil.desktop..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(PRODUCT);
    }

    @Test
    void clientSideCodeCannotReachAWeightsType() {
        noClasses()
                .that(resideInAPackage("leafveil.client..").or(simpleNameEndingWith("Client")))
                .should()
                .transitivelyDependOnClassesThat()
                .resideInAnyPackage("leafveil.models.weights..", "leafveil.models.compiler..", "leafveil.models.zoo..")
                .check(PRODUCT);
    }

    @Test
    void theClassroomCannotReachAnyServerButItsOwn() {
        noClasses()
                .that()
                .resideInAPackage("..classroom..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("java.net..", "javax.net..", "leafveil.server..")
                        .or(simpleNameEndingWith("PrivateClassifier"))
                        .or(simpleNameEndingWith("Endpoint"))
                        .or(simpleNameEndingWith("Host"))
                        .or(simpleNameEndingWith("Hosts"))
                        .or(simpleNameEndingWith("Dispatcher")))
                .check(PRODUCT);
    }

    @Test
    void trainingNeverSeesTheDrawnLeaves() {
        noClasses()
                .that()
                .resideInAPackage("leafveil.models..")
                .should()
                .transitivelyDependOnClassesThat()
                .haveSimpleName("LeafPainter")
                .check(PRODUCT);
    }
}
