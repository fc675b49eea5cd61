name: Godot
description: Downloads Godot's own build for this system, and sets GODOT_BIN to it.

inputs:
  version:
    description: The name of a release, less "-stable".
    default: 4.6.3
  template:
    description: Whether to put the release template beside it, where xtask looks for one.
    default: "false"

runs:
  using: composite
  steps:
    - shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        RELEASE: ${{ inputs.version }}-stable
        TEMPLATE: ${{ inputs.template }}
      run: |
        folder=${RUNNER_TEMP//\\//}/godot
        mkdir -p "$folder"
        cd "$folder"
        name=Godot_v$RELEASE
        case $RUNNER_OS-$RUNNER_ARCH in
          Linux-X64) build=linux.x86_64 program=${name}_$build template=linux_release.x86_64 ;;
          Linux-ARM64) build=linux.arm64 program=${name}_$build template=linux_release.arm64 ;;
          Windows-*) build=win64.exe program=${name}_win64_console.exe template=windows_release_x86_64.exe ;;
          macOS-*) build=macos.universal program=Godot.app/Contents/MacOS/Godot template= ;;
        esac
        get() { gh release download "$RELEASE" --repo godotengine/godot --pattern "$1"; }

        get "${name}_$build.zip"
        unzip -q "${name}_$build.zip"
        echo "GODOT_BIN=$folder/$program" >>"$GITHUB_ENV"

        if [[ $TEMPLATE == true && -n $template ]]; then
          get "${name}_export_templates.tpz"
          beside=godot-template-release
          [[ $RUNNER_OS != Windows ]] || beside=$beside.exe
          unzip -p "${name}_export_templates.tpz" "templates/$template" >"$beside"
          chmod +x "$beside"
        fi
